import type { Table } from '../table.ts'
import { marks, readCell } from './read-cell.ts'
import type { DateOrder } from './read-date.ts'
import type { DecimalMark } from './read-number.ts'

const sampledRows = 200

/** The marks of numbers such as 12.50, which can be read in one way only. */
function marksShownIn({ rows }: Table): DecimalMark[] {
  const cells = rows.slice(0, sampledRows).flatMap((row) => row.cells)
  const fractions = cells.filter((cell) => /[.,]\d\d?\D*$/.test(cell))
  return marks.filter((mark) => fractions.some((cell) => readCell(cell, mark)))
}

/** The rest of a table can show how it writes numbers, where one column does not. */
export function likelyMark(table: Table, cells: string[]): DecimalMark | undefined {
  const hasJsonNumbers = table.rows.some(({ source = {} }) =>
    Object.values(source).some(Number.isFinite),
  )
  if (hasJsonNumbers) return 'point'
  const [shown, another] = marksShownIn(table)
  if (shown) return another ? undefined : shown

  // Those who part cells with commas, or count in dollars or pounds, part thousands with them too.
  const isGrouped = (cell: string) =>
    cell.includes(',') && (table.separator === ',' || /^[-(]?[$£]/.test(cell))
  return cells.some(isGrouped) ? 'point' : undefined
}

/** Wherever dates are written with dots, the day comes first. */
export const likelyOrder = (cells: string[]): DateOrder | undefined =>
  cells.every((cell) => /^\d\d?\. ?\d\d?\./.test(cell)) ? 'day_first' : undefined
