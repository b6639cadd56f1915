import { Hand, Hourglass, Pause, RadioTower } from 'lucide-react'
import type { RunStatus, WaitingFor } from '../../lib/runs/schema.ts'
import { RunStatusBadge } from '../chat/activities/run-status-badge.tsx'
import { Badge } from '../ui/index.ts'

const holdUps = {
  person: { tone: 'warning', label: 'Needs a reply', icon: Hand },
  signal: { tone: 'warning', label: 'Needs a signal', icon: RadioTower },
  time: { tone: 'neutral', label: 'Waiting', icon: Hourglass },
  turn: { tone: 'neutral', label: 'Queued', icon: Hourglass },
  resume: { tone: 'neutral', label: 'Paused', icon: Pause },
} as const

/** To a person, a run whose children are at work is running. */
export function RunBadge({ status, cause }: { status: RunStatus; cause: WaitingFor | null }) {
  if (status !== 'waiting') return <RunStatusBadge status={status} />
  if (!cause || cause === 'children') return <RunStatusBadge status="running" />
  const { tone, label, icon: Icon } = holdUps[cause]
  return (
    <Badge tone={tone}>
      <Icon /> {label}
    </Badge>
  )
}
