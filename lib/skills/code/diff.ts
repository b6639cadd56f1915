import { foldName, recordOf, type Table } from '../../knowledge/index.ts'
import { type Arguments, refuse } from './arguments.ts'
import { chooseColumn, chooseColumns, chooseTable, listed, tablesIn } from './choose.ts'
import { comparable } from './comparable.ts'
import { dataRows } from './data-rows.ts'
import { keyOf, matchRows, type Shared } from './match-rows.ts'

type Change = { key: string; field: string; before: string; after: string }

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
  const choose = (tables: Table[], others: Table[]) => {
    const names = new Set(others.flatMap(({ columns }) => columns.map(foldName)))
    const sharesColumn = ({ columns }: Table) => columns.some((name) => names.has(foldName(name)))
    return dataRows(chooseTable(tables, args, sharesColumn))
  }
  return compareTables(choose(previous, current), choose(current, previous), args)
}
