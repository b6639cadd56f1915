import { compareDecimals, quoted, type Reading, type Table } from '../../knowledge/index.ts'
import { refuse } from './arguments.ts'

/** Names the first cell that two readings of a column disagree on, and the option that settles it. */
export function refuseAmbiguity(table: Table, column: number, [one, other]: Reading[]) {
  const row = table.rows.find((_, at) => {
    const [first, second] = [one?.values[at], other?.values[at]]
    return first && second && compareDecimals(first, second) !== 0
  })
  if (!row) return undefined

  const place = `Row ${row.number} has ${quoted(row.cells[column] ?? '')} under ${quoted(table.columns[column] ?? '')}`
  return one?.convention === 'point'
    ? refuse(
        'decimal_mark',
        `${place}, where the mark could part thousands or decimals, and the result depends on it. Set decimal_mark to point (1,234.5) or comma (1.234,5).`,
      )
    : refuse(
        'date_order',
        `${place}, where either the day or the month could come first, and the result depends on it. Set date_order to day_first or month_first.`,
      )
}
