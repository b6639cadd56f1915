import { Check, Clock, Hand, Undo2, X } from 'lucide-react'
import type { RequestView } from '../../lib/runs/requests/schema.ts'
import { Badge } from '../ui/index.ts'

const looks = {
  open: { tone: 'warning', label: 'Waiting', icon: Hand },
  approve: { tone: 'good', label: 'Approved', icon: Check },
  answer: { tone: 'good', label: 'Answered', icon: Check },
  send_back: { tone: 'warning', label: 'Sent back', icon: Undo2 },
  reject: { tone: 'neutral', label: 'Rejected', icon: X },
  decline: { tone: 'neutral', label: 'Declined', icon: X },
  timed_out: { tone: 'neutral', label: 'Timed out', icon: Clock },
  withdrawn: { tone: 'neutral', label: 'Withdrawn', icon: X },
} as const

export function lookOf({ asks, status, decision }: RequestView) {
  if (status !== 'decided') return looks[status]
  const action = decision?.action ?? 'approve'
  return looks[action === 'reject' && asks !== 'approval' ? 'decline' : action]
}

export function RequestBadge({ request }: { request: RequestView }) {
  const { tone, label, icon: Icon } = lookOf(request)
  return (
    <Badge tone={tone}>
      <Icon /> {label}
    </Badge>
  )
}
