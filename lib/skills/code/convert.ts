import { gridOf, markdownTable, type Table } from '../../knowledge/index.ts'
import { csvOfRows } from '../../money/index.ts'
import { type Arguments, refuse, textOf } from './arguments.ts'
import { chooseColumns, chooseTable, tablesIn } from './choose.ts'

const delimiters = new Map([
  ['semicolon', ';'],
  ['tab', '\t'],
])

/** The header and the rows, with just the columns that were asked for, in that order. */
function chosenGrid(table: Table, args: Arguments): string[][] {
  if (table.columns.length === 0) throw refuse('data', 'The list is empty. Give one with items.')
  const chosen = chooseColumns(table, args, 'columns')
  const grid = gridOf(table)
  return chosen.length === 0 ? grid : grid.map((cells) => chosen.map((at) => cells[at] ?? ''))
}

export function toCsv(args: Arguments): string | undefined {
  const tables = tablesIn(args, 'data')
  if (tables.length === 0) return undefined
  const grid = chosenGrid(chooseTable(tables, args), args)
  return csvOfRows(grid, delimiters.get(textOf(args, 'separator')) ?? ',')
}

/** Markdown can hold all of a workbook's sheets, so none has to be chosen. */
export function toTable(args: Arguments): string | undefined {
  const tables = tablesIn(args, 'data')
  if (tables.length === 0) return undefined
  const filled = tables.filter(({ columns }) => columns.length > 0)
  if (filled.length < 2 || textOf(args, 'sheet').trim()) {
    return markdownTable(chosenGrid(chooseTable(filled.length === 1 ? filled : tables, args), args))
  }
  return filled
    .map(
      (table, at) =>
        `## ${table.name ?? `Table ${at + 1}`}\n\n${markdownTable(chosenGrid(table, args))}`,
    )
    .join('\n\n')
}
