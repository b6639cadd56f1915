import type { SkillHead } from '../../../lib/skills/library/schema.ts'

export type Viewer = { id: string; tenantName: string }

/** Shipped operations, by the first part of their names. */
const families = new Map([
  ['summarise', 'Summarising'],
  ['write', 'Writing'],
  ['research', 'Research'],
  ['check', 'Fact checking'],
  ['data', 'Data'],
  ['scribe', 'Meetings'],
])

const shipped = {
  operation: 'Other operations',
  guidance: 'Guidance templates',
  package: 'Packages',
}

const own = 'Your own'
const offered = 'Offered by colleagues'
const tenant = 'tenant'
const order = [own, offered, tenant, ...families.values(), ...Object.values(shipped)]

function groupOf({ scope, ownerId, kind, name }: SkillHead, viewer: Viewer): string {
  if (scope === 'user') return ownerId === viewer.id ? own : offered
  if (scope === 'tenant') return tenant
  return (kind === 'operation' && families.get(name.split('.')[0] ?? '')) || shipped[kind]
}

/** Nearest first: one's own, the organisation's, and then what ships, by the work that it does. */
export function groupSkills(heads: SkillHead[], viewer: Viewer) {
  return order
    .map((key) => ({
      key,
      title: key === tenant ? viewer.tenantName : key,
      skills: heads.filter((head) => groupOf(head, viewer) === key),
    }))
    .filter(({ skills }) => skills.length > 0)
}
