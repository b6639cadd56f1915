import { checkCellCount } from '../refusals.ts'

type SpanningCell = { text: string; columns: number; rows: number }

/** Puts each cell under its own header. One that spans rows is repeated, so each row reads alone. */
export function layOutGrid(rows: SpanningCell[][]): string[][] {
  const grid: string[][] = rows.map(() => [])
  let filled = 0
  rows.forEach((cells, top) => {
    let left = 0
    for (const { text, columns, rows: height } of cells) {
      while (grid[top]?.[left] !== undefined) left++
      const spanned = grid.slice(top, top + height)
      filled += spanned.length * columns
      checkCellCount(Math.max(filled, (left + columns) * grid.length))
      for (const row of spanned) {
        for (let at = 0; at < columns; at++) row[left + at] = at === 0 ? text : ''
      }
      left += columns
    }
  })
  return grid.map((row) => Array.from(row, (cell) => cell ?? ''))
}
