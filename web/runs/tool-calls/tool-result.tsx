import './tool-calls.css'
import { layOutResult } from '../../governance/try/lay-out-result.ts'

/** What the model was given. An outside system wrote it, so it is never read as Markdown. */
export function ToolResult({ text }: { text: string }) {
  if (!text.trim()) return <p className="muted">Nothing</p>
  return <pre className="tool-result">{layOutResult(text).code}</pre>
}
