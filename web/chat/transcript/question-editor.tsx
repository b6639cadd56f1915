import { X } from 'lucide-react'
import { type KeyboardEvent, useState } from 'react'
import { FileChip } from '../../documents/file-chip.tsx'
import { Button, IconButton, toastError } from '../../ui/index.ts'
import { isSendKey } from '../composer/is-send-key.ts'
import type { SentFile } from '../live/conversation.ts'

type Message = { text: string; attachments?: SentFile[] }

type Props = {
  message: Message
  dropsLaterTurns: boolean
  onSend(message: Message): Promise<void>
  onClose(): void
}

function focusAtEnd(field: HTMLTextAreaElement | null) {
  field?.focus()
  field?.setSelectionRange(field.value.length, field.value.length)
}

export function QuestionEditor({ message, dropsLaterTurns, onSend, onClose }: Props) {
  const [edited, setEdited] = useState(message.text)
  const [files, setFiles] = useState(message.attachments ?? [])
  const [isSending, setIsSending] = useState(false)
  const isEmpty = !edited.trim() && files.length === 0

  function send() {
    if (isSending || isEmpty) return
    setIsSending(true)
    onSend({ text: edited.trim(), attachments: files.length > 0 ? files : undefined })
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
      <div className="file-chips">
        {files.map(({ id, name }) => (
          <FileChip key={id} name={name}>
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              size="small"
              onClick={() => setFiles(files.filter((file) => file.id !== id))}
            />
          </FileChip>
        ))}
      </div>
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
        <Button size="small" variant="primary" busy={isSending} disabled={isEmpty} onClick={send}>
          Resend
        </Button>
      </div>
    </div>
  )
}
