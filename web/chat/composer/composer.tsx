import './composer.css'
import { ArrowUp, Sparkles, Square } from 'lucide-react'
import { type KeyboardEvent, useEffect, useRef, useState } from 'react'
import type { UsableSkill } from '../../../lib/agents/schema.ts'
import { ApiError } from '../../api/index.ts'
import { Button, IconButton } from '../../ui/index.ts'
import { FailureNotice } from '../failure-notice.tsx'
import { useSkillPalette } from '../skills/use-skill-palette.tsx'
import { hasKeyboard, isSendKey } from './is-send-key.ts'
import { RateLimitNotice } from './rate-limit-notice.tsx'
import { useDraft } from './use-draft.ts'

type Props = {
  draftKey: string
  agentName: string
  isAnswering: boolean
  onSend(text: string): Promise<void>
  onStop: (() => void) | undefined
  onPickSkill(skill: UsableSkill): void
}

export function Composer({ draftKey, agentName, isAnswering, onSend, onStop, onPickSkill }: Props) {
  const [draft, setDraft] = useDraft(draftKey)
  const [refusal, setRefusal] = useState<Error>()
  const field = useRef<HTMLTextAreaElement>(null)
  const palette = useSkillPalette(draft, (skill, wasTyped) => {
    if (wasTyped) setDraft('')
    onPickSkill(skill)
  })

  useEffect(() => {
    // Again once a new chat has its thread, as a starter that was pressed is gone by then.
    if (draftKey && hasKeyboard()) field.current?.focus()
  }, [draftKey])

  function send() {
    const text = draft.trim()
    if (!text) return
    setDraft('')
    setRefusal(undefined)
    if (hasKeyboard()) field.current?.focus()
    onSend(text).catch((error) => {
      setRefusal(error)
      setDraft((since) => (since ? `${text}\n\n${since}` : text))
    })
  }

  function onKeyDown(event: KeyboardEvent) {
    if (palette.takesKey(event)) return event.preventDefault()
    if (event.key === 'Escape') onStop?.()
    if (!isSendKey(event)) return
    event.preventDefault()
    send()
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
            onClick={() => {
              field.current?.focus()
              palette.toggle()
            }}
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
              onClick={send}
            />
          )}
        </div>
      </div>
    </>
  )
}
