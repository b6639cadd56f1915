import type { StatementSummary } from '../../../lib/money/statements/schema.ts'
import { Badge } from '../../ui/index.ts'

const looks = {
  running: { tone: 'neutral', label: 'In progress' },
  ended: { tone: 'warning', label: 'Ready to close' },
  closed: { tone: 'good', label: 'Closed' },
} as const

export function StateBadge({ state }: Pick<StatementSummary, 'state'>) {
  return <Badge tone={looks[state].tone}>{looks[state].label}</Badge>
}
