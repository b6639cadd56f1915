import type { RunStatus, WaitingFor } from '../../lib/runs/schema.ts'
import { Badge } from '../ui/index.ts'
import { phaseLooks, phaseOf } from './run-looks.ts'

type Props = { status: RunStatus; cause?: WaitingFor | null }

export function RunBadge({ status, cause = null }: Props) {
  const { tone, label, icon: Icon } = phaseLooks[phaseOf(status, cause)]
  return (
    <Badge tone={tone}>
      <Icon /> {label}
    </Badge>
  )
}
