import { isValue, type Row, type Table } from '../../knowledge/index.ts'

const isTotal = ({ cells }: Row) => /^((grand )?totals?|sum):?$/i.test(cells.find(Boolean) ?? '')

/** Such as `,kg,$`: short, without digits, and only above numbers. */
const isUnits = ({ cells }: Row, next: Row | undefined) =>
  cells.includes('') &&
  cells.every((cell, at) => !cell || (/^\D{1,12}$/.test(cell) && isValue(next?.cells[at] ?? '')))

/** Less a row of units under the header and a sum at the foot, which are no items to rank or compare. */
export function dataRows(table: Table): Table {
  const { rows } = table
  const [first, second] = rows
  const last = rows.at(-1)
  // JSON has no such rows, so there an item may well be called Total.
  if (!first || !last || first.source) return table
  const start = isUnits(first, second) ? 1 : 0
  return { ...table, rows: rows.slice(start, isTotal(last) ? -1 : undefined) }
}
