import { Check, X } from 'lucide-react'
import type { RunStatus } from '../../../lib/runs/schema.ts'
import { Badge, Spinner } from '../../ui/index.ts'

const looks = {
  queued: { tone: 'neutral', label: 'Queued', icon: Spinner },
  running: { tone: 'accent', label: 'Running', icon: Spinner },
  waiting: { tone: 'accent', label: 'Waiting', icon: Spinner },
  succeeded: { tone: 'good', label: 'Done', icon: Check },
  failed: { tone: 'danger', label: 'Failed', icon: X },
  cancelled: { tone: 'neutral', label: 'Cancelled', icon: X },
} as const

export function RunStatusBadge({ status }: { status: RunStatus }) {
  const { tone, label, icon: Icon } = looks[status]
  return (
    <Badge tone={tone}>
      <Icon /> {label}
    </Badge>
  )
}
