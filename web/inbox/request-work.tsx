import type { RequestView } from '../../lib/runs/requests/schema.ts'
import { Markdown } from '../markdown/markdown.tsx'
import { AskedCall } from './asked-call.tsx'

export function Work({ text }: { text: string }) {
  return (
    <div className="request-work">
      <Markdown text={text} />
    </div>
  )
}

/** The work as it was approved, with what was first asked for folded away. */
export function StandingWork({ request }: { request: RequestView }) {
  const { text, decision, toolCall, agentName } = request
  if (toolCall) return <AskedCall call={toolCall} agentName={agentName} />
  if (!decision?.edited) return <Work text={text} />
  return (
    <>
      <Work text={decision.text} />
      <details className="request-original">
        <summary>Before the changes</summary>
        <Work text={text} />
      </details>
    </>
  )
}
