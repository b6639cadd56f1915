import { Pause, SkipForward, X } from 'lucide-react'
import type { Firing, TriggerSummary } from '../../lib/channels/triggers/schema.ts'
import { RunBadge } from '../runs/run-badge.tsx'
import { Badge } from '../ui/index.ts'

export function TriggerBadge({ status }: Pick<TriggerSummary, 'status'>) {
  if (status === 'active') return <Badge tone="good">Active</Badge>
  if (status === 'finished') return <Badge>Finished</Badge>
  return (
    <Badge tone="warning">
      <Pause /> Paused
    </Badge>
  )
}

export function FiringBadge({ firing: { outcome, run } }: { firing: Firing }) {
  if (run) return <RunBadge status={run.status} cause={run.heldUpBy} />
  if (outcome === 'started') return <Badge>Started</Badge>
  return outcome === 'skipped' ? (
    <Badge tone="warning">
      <SkipForward /> Skipped
    </Badge>
  ) : (
    <Badge tone="danger">
      <X /> Did not start
    </Badge>
  )
}
