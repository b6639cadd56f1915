import { foldName, quoted, type Row, recordOf, type Table } from '../../knowledge/index.ts'
import { type Arguments, refuse } from './arguments.ts'
import { chooseColumn, chooseColumns, chooseTable, listed, tablesIn } from './choose.ts'
import { type Comparable, comparable } from './comparable.ts'

type Change = { key: string; field: string; before: string; after: string }
type Shared = Comparable & { name: string; earlier: number; later: number; isKey: boolean }

function sharedColumns(previous: Table, current: Table, args: Arguments): Shared[] {
  const keys = chooseColumns(current, args, 'key')
  const exact = new Map(previous.columns.map((name, at) => [name, at]))
  const folded = new Map(previous.columns.map((name, at) => [foldName(name), at]))

  const shared = current.columns.flatMap((name, later) => {
    const isKey = keys.includes(later)
    const earlier = isKey
      ? chooseColumn(previous, name, 'key')
      : (exact.get(name) ?? folded.get(foldName(name)))
    if (earlier === undefined) return []
    const values = comparable(
      { table: previous, column: earlier },
      { table: current, column: later },
      isKey,
      args,
    )
    return { ...values, name, earlier, later, isKey }
  })
  if (shared.length > 0) return shared
  throw refuse(
    'current',
    `The two tables have no column in common: one has ${listed(previous.columns)}, and the other ${listed(current.columns)}. Give both the same header.`,
  )
}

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

const keyOf = (row: Row | undefined, columns: number[]) =>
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
function matchRows(previous: Table, current: Table, shared: Shared[]): Map<number, number> {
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

function compareTables(previous: Table, current: Table, args: Arguments) {
  const isEitherEmpty = previous.columns.length === 0 || current.columns.length === 0
  const shared = isEitherEmpty ? [] : sharedColumns(previous, current, args)
  const partners = matchRows(previous, current, shared)
  const keyColumns = shared.filter(({ isKey }) => isKey).map(({ later }) => later)

  const changesByRow = [...partners].map(([at, partner]): Change[] =>
    shared
      .filter(({ before, after }) => before[partner] !== after[at])
      .map(({ name, earlier, later }) => ({
        key: keyOf(current.rows[at], keyColumns),
        field: name,
        before: previous.rows[partner]?.cells[earlier] ?? '',
        after: current.rows[at]?.cells[later] ?? '',
      })),
  )
  const unmatched = (table: Table, matched: Set<number>) =>
    table.rows.filter((_, at) => !matched.has(at)).map((row) => recordOf(table, row))
  const unshared = (table: Table, side: 'earlier' | 'later') => {
    const compared = new Set(shared.map((column) => column[side]))
    return table.columns.filter((_, at) => !compared.has(at))
  }
  const uncompared = isEitherEmpty
    ? []
    : [...unshared(previous, 'earlier'), ...unshared(current, 'later')]

  return {
    added: unmatched(current, new Set(partners.keys())),
    removed: unmatched(previous, new Set(partners.values())),
    changed: changesByRow.flat(),
    unchanged: changesByRow.filter((changes) => changes.length === 0).length,
    ...(uncompared.length > 0 && { columns_not_compared: uncompared }),
  }
}

export function diff(args: Arguments) {
  const [previous, current] = [tablesIn(args, 'previous'), tablesIn(args, 'current')]
  if (previous.length === 0 && current.length === 0) return undefined
  if (previous.length === 0 || current.length === 0) {
    throw refuse(
      previous.length === 0 ? 'previous' : 'current',
      'This is not a table, and the other dataset is. Give it as CSV with a header, a Markdown table or a JSON list.',
    )
  }
  return compareTables(chooseTable(previous, args), chooseTable(current, args), args)
}
