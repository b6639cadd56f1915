import { filledRows, tableOfRows } from './find-header.ts'
import { cellsOfLine } from './markdown-table.ts'
import { checkTableSize, type Table } from './table.ts'

const isRule = (line: string) =>
  line.includes('|') &&
  line.includes('-') &&
  cellsOfLine(line).every((cell) => /^:?-+:?$/.test(cell))

/** Every table in a text, named by the heading above it, as a workbook's sheets are. */
export function readMarkdownTables(text: string): Table[] {
  const lines = text.split('\n')
  const tables: Table[] = []
  let cells = 0
  let name: string | undefined
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? ''
    name = /^#{1,6} (.+)/.exec(line)?.[1]?.trim() ?? name
    if (!line.includes('|') || !isRule(lines[at + 1] ?? '')) continue

    const grid = [cellsOfLine(line)]
    for (at++; lines[at + 1]?.includes('|'); at++) grid.push(cellsOfLine(lines[at + 1] ?? ''))
    cells += grid.length * grid.reduce((widest, row) => Math.max(widest, row.length), 0)
    checkTableSize(cells, 1)
    const rows = filledRows(grid)
    if (rows.length > 0) tables.push(tableOfRows(rows, { name }))
  }
  return tables
}
