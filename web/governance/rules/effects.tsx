import type { LoggedEffect } from '../../../lib/tools/compliance/decisions/schema.ts'
import { Badge } from '../../ui/index.ts'

export const effects = {
  allow: { label: 'Allow', past: 'Allowed', tone: 'good', color: 'teal' },
  ask: { label: 'Ask', past: 'Asked', tone: 'warning', color: 'amber' },
  deny: { label: 'Deny', past: 'Denied', tone: 'danger', color: 'rose' },
  block: { label: 'Block', past: 'Content blocked', tone: 'accent', color: 'indigo' },
} as const

export function EffectBadge({ effect, isPast }: { effect: LoggedEffect; isPast?: boolean }) {
  const { label, past, tone } = effects[effect]
  return <Badge tone={tone}>{isPast ? past : label}</Badge>
}
