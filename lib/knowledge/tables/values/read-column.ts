import { quoted, type Table } from '../table.ts'
import type { Decimal } from './decimal.ts'
import { likelyMark, likelyOrder } from './likely-convention.ts'
import { type Convention, isBlank, marks, orders, readCell } from './read-cell.ts'
import type { DateOrder } from './read-date.ts'
import type { Amount, DecimalMark } from './read-number.ts'

/** What the person has said about how their data is written. */
export type Conventions = { decimalMark?: DecimalMark; dateOrder?: DateOrder }

/** One way to read a whole column: a value for each row, and none where the cell is blank. */
export type Reading = { convention: Convention; values: (Decimal | undefined)[] }

/** More than one reading means that the column is ambiguous, which may not matter to its user. */
export type Column =
  | { kind: 'number' | 'date'; readings: Reading[]; unit?: string; currency?: string }
  | { kind: 'text' }
  | { kind: 'mixed'; fault: string }

/** The column's unit and currency, and the first row that has another. Zero goes with any. */
function unitsOf(amounts: (Amount | undefined)[]) {
  const counts = (amount?: Amount): amount is Amount => !!amount && amount.value.units !== 0n
  const unit = amounts.find(counts)?.unit
  const currency = amounts.find((amount) => amount?.currency)?.currency
  const differs = (amount: Amount) =>
    amount.unit !== unit || (amount.currency ?? currency) !== currency
  return { unit, currency, odd: amounts.findIndex((amount) => counts(amount) && differs(amount)) }
}

const sampledCells = 50

/** A convention that reads none of the first cells is not tried on the rest. Repeats are read once. */
function readAll(cells: string[], filled: string[], convention: Convention) {
  const isWorthTrying = filled.slice(0, sampledCells).some((cell) => readCell(cell, convention))
  const distinct = isWorthTrying ? [...new Set(filled)] : []
  const amounts = new Map(distinct.map((cell) => [cell, readCell(cell, convention)]))
  return cells.map((cell) => amounts.get(cell))
}

/** Reads a column as dates or as numbers, in every way that fits all of its cells. */
export function readColumn(table: Table, column: number, given: Conventions): Column {
  const cells = table.rows.map((row) => row.cells[column] ?? '')
  const filled = cells.filter((cell) => !isBlank(cell))
  const place = (at: number) => `Row ${table.rows[at]?.number} has ${quoted(cells[at] ?? '')}`
  const dateOrders = given.dateOrder ? [given.dateOrder] : orders
  const decimalMarks = given.decimalMark ? [given.decimalMark] : marks

  const attempts = [...dateOrders, ...decimalMarks].map((convention) => {
    const amounts = readAll(cells, filled, convention)
    const kind = convention === 'point' || convention === 'comma' ? 'number' : 'date'
    return { kind, convention, amounts, count: amounts.filter(Boolean).length } as const
  })
  const [best] = attempts.toSorted((one, other) => other.count - one.count)
  if (!best || filled.length === 0) return { kind: 'text' }
  // A few numbers among words are text. So are April and June, unless all the rest are months.
  const isNumeric = (cell: string, at: number) =>
    /^\W{0,3}\d/.test(cell) || (best.amounts[at] && /\d/.test(cell))
  const isMostlyWords = cells.filter(isNumeric).length <= filled.length / 4
  if (best.count < filled.length && isMostlyWords) return { kind: 'text' }

  const unread = cells.findIndex((cell, at) => !isBlank(cell) && !best.amounts[at])
  if (unread >= 0) {
    const wanted = best.count > 0 ? `a ${best.kind} written like the others` : 'a number or a date'
    return { kind: 'mixed', fault: `${place(unread)}, which is not ${wanted}.` }
  }
  const { odd, unit, currency } = unitsOf(best.amounts)
  if (odd >= 0) {
    return { kind: 'mixed', fault: `${place(odd)}, in another unit than the rows above it.` }
  }

  const fitting = attempts.filter(({ kind, count }) => kind === best.kind && count === best.count)
  const likely = best.kind === 'number' ? likelyMark(table, filled) : likelyOrder(filled)
  const settled = fitting.filter(({ convention }) => convention === likely)
  const readings = (settled.length > 0 ? settled : fitting).map(({ convention, amounts }) => ({
    convention,
    values: amounts.map((amount) => amount?.value),
  }))
  return { kind: best.kind, readings, unit, currency }
}
