import { ChevronRight } from 'lucide-react'
import { useState } from 'react'
import { explainEnding } from '../../runs/tool-calls/explain-ending.ts'
import { iconOfTool, phraseOf } from '../../runs/tool-calls/tool-looks.ts'
import { VisibleText } from '../../runs/tool-calls/visible-text.tsx'
import type { Tone } from '../../ui/badge.tsx'
import { Badge, Spinner } from '../../ui/index.ts'
import type { ShownCall } from '../live/live-calls.ts'
import { CallDetails } from './call-details.tsx'

type Standing = { label: string; tone?: Tone; reason?: string }

/** Only a call that needs attention has a tone, and with it a badge. */
export function standingOf({ state, fault, requestId }: ShownCall): Standing {
  if (state === 'running') return { label: 'Running' }
  if (state === 'waiting') return { label: 'Waiting for approval', tone: 'warning' }
  if (state === 'done') return requestId ? { label: 'Approved', tone: 'good' } : { label: 'Done' }

  if (!fault || fault.code === 'cancelled') {
    return { label: 'Stopped', tone: 'neutral', reason: fault?.reason }
  }
  return { ...explainEnding(fault), tone: state === 'failed' ? 'danger' : 'warning' }
}

export function CallPhrase({ call }: { call: ShownCall }) {
  const { words, detail } = phraseOf(call)
  return (
    <span className="truncate">
      <VisibleText text={words} />{' '}
      {detail && (
        <span className="tool-call-subject" data-aside={call.name.includes('__') || undefined}>
          <VisibleText text={detail} />
        </span>
      )}
    </span>
  )
}

export function CallRow({ runId, call }: { runId: string; call: ShownCall }) {
  const [isOpen, setIsOpen] = useState(false)
  const Icon = call.state === 'running' ? Spinner : iconOfTool(call.name)
  const { label, tone, reason } = standingOf(call)
  return (
    <li className="tool-call" data-state={call.state}>
      <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
        <summary>
          <Icon />
          <CallPhrase call={call} />
          {tone ? (
            <Badge tone={tone}>{label}</Badge>
          ) : (
            <span className="visually-hidden">{label}</span>
          )}
          <ChevronRight className="fold-mark" />
        </summary>
        {isOpen && <CallDetails runId={runId} call={call} />}
      </details>
      {reason && (
        <p className="tool-call-reason" dir="auto">
          {reason}
        </p>
      )}
    </li>
  )
}
