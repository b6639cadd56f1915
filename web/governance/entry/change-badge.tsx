import type { ChangeSummary } from '../../../lib/tools/registry/operations/schema.ts'
import { Badge } from '../../ui/index.ts'

const looks = {
  added: { tone: 'good', label: 'Added' },
  changed: { tone: 'warning', label: 'Changed' },
  removed: { tone: 'danger', label: 'Removed' },
} as const

export const ChangeBadge = ({ type }: Pick<ChangeSummary, 'type'>) => (
  <Badge tone={looks[type].tone}>{looks[type].label}</Badge>
)
