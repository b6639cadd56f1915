import type { RequestView } from '../../lib/runs/requests/schema.ts'
import { Button, CopyButton, Notice } from '../ui/index.ts'
import type { ReplyDraft } from './use-reply-draft.ts'

/** What someone was writing when the request closed without it. */
export function UnsentDraft({ request, draft }: { request: RequestView; draft: ReplyDraft }) {
  const { text, decision, asks } = request
  const known = ['', text, decision?.text, decision?.comment].map((one) => one?.trim())
  const unsent = [
    { label: asks === 'answer' ? 'answer' : 'comment', text: draft.words },
    { label: 'version', text: draft.edit },
  ].filter((part) => !known.includes(part.text.trim()))
  if (unsent.length === 0) return null

  const discard = (
    <Button size="small" onClick={draft.clear}>
      Discard
    </Button>
  )
  return (
    <Notice tone="warning" title="What you wrote was not sent" action={discard}>
      {unsent.map((part) => (
        <div key={part.label}>
          <div className="row">
            Your {part.label} <CopyButton text={part.text} label={`Copy your ${part.label}`} />
          </div>
          <blockquote className="request-quote" dir="auto">
            {part.text}
          </blockquote>
        </div>
      ))}
    </Notice>
  )
}
