import { markdownTable } from '../../tables/markdown-table.ts'
import { checkTextLength } from '../refusals.ts'

/** A grid as a Markdown table, less its empty rows and columns. Nothing, if it is all empty. */
export function tableText(grid: string[][]): string {
  const filledColumns = new Set<number>()
  let chars = 0
  for (const row of grid) {
    row.forEach((cell, column) => {
      if (cell) filledColumns.add(column)
      chars += cell.length
    })
  }
  // One long text can fill many cells at little cost to the file.
  checkTextLength(chars)
  if (chars === 0) return ''
  const columns = [...filledColumns].sort((one, other) => one - other)
  const rows = grid.filter((row) => row.some(Boolean))
  return markdownTable(rows.map((row) => columns.map((column) => row[column] ?? '')))
}
