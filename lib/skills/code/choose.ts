import { hasCode } from '../../kernel/index.ts'
import { foldName, quoted, readTables, type Table } from '../../knowledge/index.ts'
import { type Arguments, refuse, textOf } from './arguments.ts'

const mostNamesShown = 30

export const listed = (names: string[]) =>
  names.slice(0, mostNamesShown).map(quoted).join(', ') +
  (names.length > mostNamesShown ? ', …' : '')

/** The tables in a document argument. A fault in them is told as that argument's. */
export function tablesIn(args: Arguments, parameter: string): Table[] {
  try {
    return readTables(textOf(args, parameter))
  } catch (error) {
    throw hasCode(error, 'invalid_input') ? refuse(parameter, error.message) : error
  }
}

function findTable(tables: Table[], wanted: string, suits: (table: Table) => boolean) {
  const onlyOf = (some: Table[]) => (some.length === 1 ? some[0] : undefined)
  if (!wanted) return onlyOf(tables) ?? onlyOf(tables.filter(suits))
  const named = tables.filter(({ name = '' }) => foldName(name) === foldName(wanted))
  // One name serves both sides of a comparison, of which one may be a CSV file.
  const unnamed = tables[0]?.name ? undefined : onlyOf(tables)
  return onlyOf(named) ?? tables[Number(wanted) - 1] ?? unnamed
}

/** The one that `sheet` names or numbers. That is not needed where only one suits the task. */
export function chooseTable(tables: Table[], args: Arguments, suits = (_: Table) => true): Table {
  const wanted = textOf(args, 'sheet').trim()
  const chosen = findTable(tables, wanted, suits)
  if (chosen) return chosen

  const names = listed(tables.map(({ name }, at) => `${at + 1}${name ? `: ${name}` : ''}`))
  const cause = wanted
    ? `No single table is called ${quoted(wanted)}.`
    : 'The data has several tables.'
  throw refuse('sheet', `${cause} Give the name or the number of one: ${names}.`)
}

/** Letter case, spaces and underscores count only where two names differ in nothing else. */
export function findColumns({ columns }: Table, name: string): number[] {
  const exact = columns.indexOf(name.trim())
  if (exact >= 0) return [exact]
  const folded = foldName(name)
  return columns.flatMap((column, at) => (foldName(column) === folded ? [at] : []))
}

export function chooseColumn(table: Table, name: string, parameter: string): number {
  const [column, another] = findColumns(table, name)
  if (column !== undefined && another === undefined) return column
  const cause = column === undefined ? 'There is no column' : 'More than one column is called'
  throw refuse(parameter, `${cause} ${quoted(name)}. Name one of: ${listed(table.columns)}.`)
}

/** The columns that a parameter lists, with commas between. A column's own name may hold one. */
export function chooseColumns(table: Table, args: Arguments, parameter: string): number[] {
  const wanted = textOf(args, parameter).trim()
  const names = findColumns(table, wanted).length > 0 ? [wanted] : wanted.split(',')
  const chosen = names
    .filter((name) => name.trim())
    .map((name) => chooseColumn(table, name.trim(), parameter))
  return [...new Set(chosen)]
}
