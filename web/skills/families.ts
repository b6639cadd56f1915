import { BadgeCheck, ListCollapse, Mic, PenLine, Table, Telescope } from 'lucide-react'
import type { SkillHead } from '../../lib/skills/library/schema.ts'

/** The sorts of work that operations ship for, by the first part of their names. */
export const families = [
  { prefix: 'summarise.', title: 'Summarising', icon: ListCollapse },
  { prefix: 'write.', title: 'Writing', icon: PenLine },
  { prefix: 'research.', title: 'Research', icon: Telescope },
  { prefix: 'check.', title: 'Fact checking', icon: BadgeCheck },
  { prefix: 'data.', title: 'Data', icon: Table },
  { prefix: 'scribe.', title: 'Meetings', icon: Mic },
]

export const familyOf = ({ kind, name }: Pick<SkillHead, 'kind' | 'name'>) =>
  families.find(({ prefix }) => kind === 'operation' && name.startsWith(prefix))
