import type { CostAxis } from '../schema.ts'
import type { CellOwners, OwnerField } from './cells.ts'
import { noOwnerKey, OwnerAxis, type OwnerQuery } from './schema.ts'

export type Owner = { key: string | null; label: string }
type Axis = { field: OwnerField; ownerIn(owners: CellOwners): Owner }

const owner = (key: string | null | undefined, label = key, none = ''): Owner => ({
  key: key ?? null,
  label: label ?? none,
})

/** Labels that are ids here are looked up when a report is shown. */
export const axes: Record<OwnerAxis, Axis> = {
  skill: { field: 'skill', ownerIn: ({ skill }) => owner(skill?.name, skill?.name, 'No skill') },
  skillVersion: {
    field: 'skill',
    ownerIn: ({ skill }) =>
      skill
        ? owner(`${skill.name}@${skill.version}`, `${skill.name} v${skill.version}`)
        : owner(null, 'No skill'),
  },
  agent: { field: 'agent', ownerIn: ({ agent }) => owner(agent?.id, agent?.name) },
  purpose: { field: 'purpose', ownerIn: ({ purpose }) => owner(purpose) },
  model: { field: 'model', ownerIn: ({ model }) => owner(model) },
  user: { field: 'principalId', ownerIn: ({ principalId }) => owner(principalId) },
  team: { field: 'teamId', ownerIn: ({ teamId }) => owner(teamId, teamId, 'No team') },
  space: { field: 'spaceId', ownerIn: ({ spaceId }) => owner(spaceId, spaceId, 'No Space') },
  tag: { field: 'tag', ownerIn: ({ tag }) => owner(tag, tag, 'No tag') },
}

export const ownerOn = (axis: CostAxis, day: string, owners: CellOwners) =>
  axis === 'day' ? owner(day) : axes[axis].ownerIn(owners)

/** The key to keep on each of some axes. Null keeps what has no owner there. */
export type Filter = Partial<Record<OwnerAxis, string | null>>

export const axesOf = (filter: Filter) =>
  OwnerAxis.options.filter((axis) => filter[axis] !== undefined)

export function matcherOf(filter: Filter) {
  const narrowed = axesOf(filter)
  return (owners: CellOwners) =>
    narrowed.every((axis) => axes[axis].ownerIn(owners).key === filter[axis])
}

export function filterOf(query: OwnerQuery): Filter {
  const given = OwnerAxis.options.filter((axis) => query[axis])
  return Object.fromEntries(
    given.map((axis) => [axis, query[axis] === noOwnerKey ? null : query[axis]]),
  )
}
