import './composer.css'
import { ArrowUp, Sparkles, Square } from 'lucide-react'
import { type KeyboardEvent, useEffect, useRef, useState } from 'react'
import type { SkillUse } from '../../../lib/threads/schema.ts'
import { ApiError } from '../../api/index.ts'
import { Button, IconButton } from '../../ui/index.ts'
import { FailureNotice } from '../failure-notice.tsx'
import type { Ask } from '../live/conversation.ts'
import type { SkillRequest } from '../skills/skill-request.ts'
import { useComposerSkills } from '../skills/use-composer-skills.tsx'
import { hasKeyboard, isSendKey } from './is-send-key.ts'
import { RateLimitNotice } from './rate-limit-notice.tsx'
import { useDraft } from './use-draft.ts'

type Props = {
  draftKey: string
  agentId: string
  agentName: string
  isAnswering: boolean
  onSend(ask: Ask): Promise<void>
  onStop: (() => void) | undefined
  onPickSkill(request: SkillRequest): void
}

export function Composer(props: Props) {
  const { draftKey, agentId, agentName, isAnswering, onSend, onStop, onPickSkill } = props
  const [draft, setDraft] = useDraft(draftKey)
  const [refusal, setRefusal] = useState<Error>()
  const field = useRef<HTMLTextAreaElement>(null)
  const palette = useComposerSkills({
    agentId,
    material: { text: draft, attachments: [] },
    keep: ({ text }) => setDraft(text),
    focus: () => field.current?.focus(),
    onRequest: onPickSkill,
  })

  useEffect(() => {
    // Again once a new chat has its thread, as a starter that was pressed is gone by then.
    if (draftKey && hasKeyboard()) field.current?.focus()
  }, [draftKey])

  function send(skill?: SkillUse) {
    const text = draft.trim()
    if (!text) return
    setDraft('')
    setRefusal(undefined)
    if (hasKeyboard()) field.current?.focus()
    onSend(skill ? { skill } : { text }).catch((error) => {
      setRefusal(error)
      setDraft((since) => (since ? `${text}\n\n${since}` : text))
    })
  }

  function onKeyDown(event: KeyboardEvent) {
    if (palette.takesKey(event)) return event.preventDefault()
    if (event.key === 'Escape') onStop?.()
    if (!isSendKey(event)) return
    event.preventDefault()
    palette.submit(send)
  }

  const isRateLimited = refusal instanceof ApiError && refusal.code === 'rate_limited'
  const retryAtMs = isRateLimited ? refusal.retryAtMs : undefined
  const hasText = draft.trim() !== ''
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
        <textarea
          ref={field}
          rows={1}
          dir="auto"
          aria-label="Message"
          placeholder={isAnswering ? 'Add a message to the queue' : `Message ${agentName}`}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={onKeyDown}
          {...palette.fieldProps}
        />
        <div className="composer-bar">
          <Button
            variant="ghost"
            size="small"
            icon={Sparkles}
            onMouseDown={(event) => event.preventDefault()}
            onClick={palette.toggle}
          >
            Skills <kbd aria-hidden>/</kbd>
          </Button>
          {isAnswering && (
            <IconButton
              icon={Square}
              label="Stop"
              variant="secondary"
              disabled={!onStop}
              onClick={onStop}
            />
          )}
          {(hasText || !isAnswering) && (
            <IconButton
              icon={ArrowUp}
              label="Send"
              variant="primary"
              disabled={!hasText}
              onClick={() => palette.submit(send)}
            />
          )}
        </div>
      </div>
    </>
  )
}
