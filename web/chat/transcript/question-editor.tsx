import { type KeyboardEvent, useState } from 'react'
import { Button, toastError } from '../../ui/index.ts'
import { isSendKey } from '../composer/is-send-key.ts'

type Props = {
  text: string
  dropsLaterTurns: boolean
  onSend(text: string): Promise<void>
  onClose(): void
}

function focusAtEnd(field: HTMLTextAreaElement | null) {
  field?.focus()
  field?.setSelectionRange(field.value.length, field.value.length)
}

export function QuestionEditor({ text, dropsLaterTurns, onSend, onClose }: Props) {
  const [edited, setEdited] = useState(text)
  const [isSending, setIsSending] = useState(false)

  function send() {
    if (isSending || !edited.trim()) return
    setIsSending(true)
    onSend(edited.trim())
      .then(onClose, toastError)
      .finally(() => setIsSending(false))
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Escape') onClose()
    if (!isSendKey(event)) return
    event.preventDefault()
    send()
  }

  return (
    <div className="composer question-editor">
      <textarea
        ref={focusAtEnd}
        aria-label="Edited message"
        dir="auto"
        value={edited}
        onChange={(event) => setEdited(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="row">
        <p className="muted small">
          {dropsLaterTurns ? 'This replaces everything after it.' : 'This replaces the reply.'}
        </p>
        <Button size="small" onClick={onClose}>
          Cancel
        </Button>
        <Button
          size="small"
          variant="primary"
          busy={isSending}
          disabled={!edited.trim()}
          onClick={send}
        >
          Resend
        </Button>
      </div>
    </div>
  )
}
