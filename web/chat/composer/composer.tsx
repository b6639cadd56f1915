import './composer.css'
import { ArrowUp, Paperclip, Sparkles, Square } from 'lucide-react'
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type Ref,
  useEffect,
  useImperativeHandle,
  useRef,
  useState,
} from 'react'
import type { AgentSummary } from '../../../lib/agents/schema.ts'
import type { SkillUse } from '../../../lib/threads/schema.ts'
import { ApiError } from '../../api/index.ts'
import { chooseFiles } from '../../documents/choose-files.ts'
import { UploadChip } from '../../documents/uploads/upload-chip.tsx'
import { Button, IconButton } from '../../ui/index.ts'
import { FailureNotice } from '../failure-notice.tsx'
import type { Ask } from '../live/conversation.ts'
import type { SkillRequest } from '../skills/skill-request.ts'
import { useComposerSkills } from '../skills/use-composer-skills.tsx'
import { hasKeyboard, isSendKey } from './is-send-key.ts'
import { RateLimitNotice } from './rate-limit-notice.tsx'
import { useAttachments } from './use-attachments.ts'
import { useDraft } from './use-draft.ts'

export type ComposerHandle = { attach(files: File[]): void }

type Props = {
  ref: Ref<ComposerHandle>
  draftKey: string
  agent: AgentSummary
  isAnswering: boolean
  onSend(ask: Ask): Promise<void>
  onStop: (() => void) | undefined
  onPickSkill(request: SkillRequest): void
}

export function Composer(props: Props) {
  const { ref, draftKey, agent, isAnswering, onSend, onStop, onPickSkill } = props
  const [draft, setDraft] = useDraft(draftKey)
  const [refusal, setRefusal] = useState<Error>()
  const field = useRef<HTMLTextAreaElement>(null)
  const files = useAttachments(draftKey, agent.model)
  const attachments = files.ready.map(({ id, name }) => ({ id, name }))
  const [isWaitingForFiles, setIsWaitingForFiles] = useState(false)
  const palette = useComposerSkills({
    agentId: agent.id,
    material: { text: draft, attachments },
    keep(rest) {
      setDraft(rest.text)
      files.keepOnly(rest.attachments)
    },
    focus: () => field.current?.focus(),
    onRequest: onPickSkill,
  })

  useEffect(() => {
    // Again once a new chat has its thread, as a starter that was pressed is gone by then.
    if (draftKey && hasKeyboard()) field.current?.focus()
  }, [draftKey])

  function attach(added: File[]) {
    files.add(added)
    if (hasKeyboard()) field.current?.focus()
  }
  useImperativeHandle(ref, () => ({ attach }))

  function send(skill?: SkillUse) {
    const text = draft.trim()
    const putFilesBack = files.take()
    setDraft('')
    setRefusal(undefined)
    if (hasKeyboard()) field.current?.focus()
    onSend(skill ? { skill } : { text, ...(attachments.length > 0 && { attachments }) }).catch(
      (error) => {
        setRefusal(error)
        setDraft((since) => [text, since].filter(Boolean).join('\n\n'))
        putFilesBack()
      },
    )
  }

  const isEmpty = draft.trim() === '' && files.uploads.length === 0
  // Sending without a file that failed would lose it in silence.
  const canSend = !isEmpty && !files.hasFailed

  function submit() {
    setIsWaitingForFiles(canSend && files.isPending)
    if (canSend && !files.isPending) void palette.submit(send)
  }

  useEffect(() => {
    if (isWaitingForFiles && !(canSend && files.isPending)) submit()
  })

  function onPaste(event: ClipboardEvent) {
    const { files: pasted, types } = event.clipboardData
    // Office programs copy a picture of the text along with it.
    const isText = types.includes('text/plain') && types.includes('text/html')
    if (pasted.length === 0 || isText || !agent.readsDocuments) return
    event.preventDefault()
    attach([...pasted])
  }

  function onKeyDown(event: KeyboardEvent) {
    if (palette.takesKey(event)) return event.preventDefault()
    if (event.key === 'Escape') onStop?.()
    if (!isSendKey(event)) return
    event.preventDefault()
    submit()
  }

  const isRateLimited = refusal instanceof ApiError && refusal.code === 'rate_limited'
  const retryAtMs = isRateLimited ? refusal.retryAtMs : undefined
  return (
    <>
      {refusal && retryAtMs && <RateLimitNotice detail={refusal.message} retryAtMs={retryAtMs} />}
      {refusal && !retryAtMs && (
        <FailureNotice
          failure={{
            code: refusal instanceof ApiError ? refusal.code : '',
            detail: refusal.message,
          }}
          fallbackTitle="Your message was not sent"
        />
      )}
      <div className="composer">
        {palette.list}
        {palette.hints}
        <div className="file-chips">
          {files.uploads.map((upload) => (
            <UploadChip
              key={upload.key}
              upload={upload}
              onRemove={() => {
                setIsWaitingForFiles(false)
                files.remove(upload)
                field.current?.focus()
              }}
            />
          ))}
        </div>
        <textarea
          ref={field}
          rows={1}
          dir="auto"
          aria-label="Message"
          placeholder={isAnswering ? 'Add a message to the queue' : `Message ${agent.name}`}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={onKeyDown}
          {...palette.fieldProps}
          onPaste={onPaste}
        />
        <div className="composer-bar">
          {agent.readsDocuments && (
            <IconButton
              icon={Paperclip}
              label="Attach files"
              size="small"
              onClick={() => chooseFiles({ multiple: true, onFiles: attach })}
            />
          )}
          <Button
            variant="ghost"
            size="small"
            icon={Sparkles}
            onMouseDown={(event) => event.preventDefault()}
            onClick={palette.toggle}
          >
            Skills <kbd aria-hidden>/</kbd>
          </Button>
          <p className="muted" aria-live="polite">
            {isWaitingForFiles && 'Sends when the files are ready'}
            {files.hasFailed && 'To send, remove what failed'}
          </p>
          {isAnswering && (
            <IconButton
              icon={Square}
              label="Stop"
              variant="secondary"
              disabled={!onStop}
              onClick={onStop}
            />
          )}
          {(!isEmpty || !isAnswering) && (
            <IconButton
              icon={ArrowUp}
              label="Send"
              variant="primary"
              busy={isWaitingForFiles}
              disabled={!canSend}
              onClick={submit}
            />
          )}
        </div>
      </div>
    </>
  )
}
