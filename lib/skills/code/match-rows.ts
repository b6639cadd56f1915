import { quoted, type Row, type Table } from '../../knowledge/index.ts'
import { refuse } from './arguments.ts'
import type { Comparable } from './comparable.ts'

/** A column that both tables have, with its position in each. */
export type Shared = Comparable & { name: string; earlier: number; later: number; isKey: boolean }

/** The positions of the rows, by what identifies them. */
function groupRows(table: Table, identity: string[][]): Map<string, number[]> {
  const groups = new Map<string, number[]>()
  for (const at of table.rows.keys()) {
    const id = JSON.stringify(identity.map((values) => values[at]))
    const group = groups.get(id) ?? []
    group.push(at)
    groups.set(id, group)
  }
  return groups
}

export const keyOf = (row: Row | undefined, columns: number[]) =>
  columns.map((at) => row?.cells[at]).join(', ')

function checkUnique(
  table: Table,
  groups: Map<string, number[]>,
  columns: number[],
  parameter: string,
) {
  const repeated = [...groups.values()].find((group) => group.length > 1)
  if (!repeated) return
  const [first, second] = repeated.map((at) => table.rows[at])
  throw refuse(
    parameter,
    `Rows ${first?.number} and ${second?.number} both have the key ${quoted(keyOf(first, columns))}. Add a column to the key, or leave the key empty to compare whole rows.`,
  )
}

/** For each row of the later table, its partner in the earlier one. Repeats pair off one by one. */
export function matchRows(previous: Table, current: Table, shared: Shared[]): Map<number, number> {
  const keys = shared.filter(({ isKey }) => isKey)
  const identity = keys.length > 0 ? keys : shared
  const earlier = groupRows(
    previous,
    identity.map(({ before }) => before),
  )
  const later = groupRows(
    current,
    identity.map(({ after }) => after),
  )
  if (keys.length > 0) {
    checkUnique(
      previous,
      earlier,
      keys.map((key) => key.earlier),
      'previous',
    )
    checkUnique(
      current,
      later,
      keys.map((key) => key.later),
      'current',
    )
  }

  const partners = new Map<number, number>()
  for (const [id, group] of later) {
    group.forEach((at, place) => {
      const partner = earlier.get(id)?.[place]
      if (partner !== undefined) partners.set(at, partner)
    })
  }
  return partners
}
