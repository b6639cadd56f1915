import { Check, Eye, Pencil, Undo2, X } from 'lucide-react'
import { useState } from 'react'
import type { DecideInput, RequestView } from '../../lib/runs/requests/schema.ts'
import { Button, Confirm, Form, TextArea } from '../ui/index.ts'
import { AskedCall } from './asked-call.tsx'
import { Work } from './request-work.tsx'
import type { ReplyDraft } from './use-reply-draft.ts'

export type ReplyFormProps = {
  request: RequestView
  draft: ReplyDraft
  sending: DecideInput['action'] | undefined
  error: Error | null
  onDecide(decision: DecideInput): void
}

export function ApprovalForm({ request, draft, sending, error, onDecide }: ReplyFormProps) {
  const [isEditing, setEditing] = useState(draft.edit !== '')
  const [isDiscarding, setDiscarding] = useState(false)
  const text = isEditing ? draft.edit : draft.edit || request.text
  const isChanged = text !== request.text
  const isOffer = request.asks === 'offer'
  const [yes, no] = isOffer ? ['Accept', 'No thanks'] : ['Approve', 'Reject']
  const comment = draft.words.trim() || undefined

  function toggleEditor() {
    if (!isEditing) draft.setEdit(text)
    else if (!isChanged) draft.setEdit('')
    setEditing(!isEditing)
  }

  function discardChanges() {
    draft.setEdit('')
    setEditing(false)
  }

  const approve = () => onDecide({ action: 'approve', comment, text: isChanged ? text : undefined })

  const work = request.toolCall ? (
    <AskedCall call={request.toolCall} agentName={request.agentName} />
  ) : (
    <Work text={text} />
  )

  return (
    <>
      <Form onSubmit={approve} error={error}>
        {isEditing ? (
          <TextArea
            name="text"
            label="The work, in Markdown"
            rows={10}
            dir="auto"
            autoFocus
            value={text}
            onChange={draft.setEdit}
          />
        ) : (
          work
        )}
        {request.mayEdit && (
          <div className="row">
            <Button size="small" icon={isEditing ? Eye : Pencil} onClick={toggleEditor}>
              {isEditing ? 'Preview' : 'Edit'}
            </Button>
            {isChanged && (
              <>
                <Button size="small" variant="ghost" onClick={() => setDiscarding(true)}>
                  Discard changes
                </Button>
                <span className="muted small">
                  Your changes count only if you {yes.toLowerCase()}.
                </span>
              </>
            )}
          </div>
        )}
        {!isOffer && (
          <TextArea
            name="comment"
            label="Comment"
            hint={request.maySendBack ? 'To send it back, say what should change.' : 'Optional.'}
            rows={request.toolCall ? 1 : 2}
            dir="auto"
            value={draft.words}
            onChange={draft.setWords}
          />
        )}
        <div className="row">
          <Button type="submit" variant="primary" icon={Check} busy={sending === 'approve'}>
            {isChanged ? `${yes} with changes` : yes}
          </Button>
          {request.maySendBack && (
            <Button
              icon={Undo2}
              busy={sending === 'send_back'}
              onClick={() => onDecide({ action: 'send_back', comment: comment ?? '' })}
            >
              Send back
            </Button>
          )}
          <Button
            icon={X}
            busy={sending === 'reject'}
            onClick={() => onDecide({ action: 'reject', comment })}
          >
            {no}
          </Button>
        </div>
      </Form>
      {isDiscarding && (
        <Confirm
          title="Discard your changes?"
          confirmLabel="Discard changes"
          onConfirm={discardChanges}
          onClose={() => setDiscarding(false)}
        >
          The work goes back to how {request.agentName} wrote it.
        </Confirm>
      )}
    </>
  )
}
