import type { SkillHead } from '../../../lib/skills/library/schema.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { families, familyOf } from '../families.ts'

export type Viewer = { id: string; tenantName: string }

const shipped = {
  operation: 'Other operations',
  guidance: 'Guidance templates',
  package: 'Packages',
}

const own = 'Your own'
const offered = 'Offered by colleagues'
const tenant = 'tenant'
const order = [
  own,
  offered,
  tenant,
  ...families.map(({ title }) => title),
  ...Object.values(shipped),
]

function groupOf(head: SkillHead, viewer: Viewer): string {
  const { scope, ownerId, kind } = head
  if (scope === 'user') return ownerId === viewer.id ? own : offered
  if (scope === 'tenant') return tenant
  return familyOf(head)?.title ?? shipped[kind]
}

const byTitle = (one: SkillHead, other: SkillHead) =>
  skillTitle(one).localeCompare(skillTitle(other))

/** Nearest first: one's own, the organisation's, and then what ships, by the work that it does. */
export function groupSkills(heads: SkillHead[], viewer: Viewer) {
  return order
    .map((key) => ({
      key,
      title: key === tenant ? viewer.tenantName : key,
      skills: heads.filter((head) => groupOf(head, viewer) === key).sort(byTitle),
    }))
    .filter(({ skills }) => skills.length > 0)
}
