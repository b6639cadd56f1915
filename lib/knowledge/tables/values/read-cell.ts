import { decimalOf } from './decimal.ts'
import { type DateOrder, readDate } from './read-date.ts'
import { type Amount, type DecimalMark, readNumber } from './read-number.ts'

export type Convention = DecimalMark | DateOrder

const longestValue = 64
const blank = /^([-–—?]*|n\/?a|n\.a\.|#[a-z/0]+[!?]?|null|none|nan|nil|tb[cd]|unknown)$/i
export const isBlank = (cell: string) => blank.test(cell)

/** Less the marks with which exports keep a spreadsheet from changing a value. */
const tidy = (cell: string) =>
  cell
    .trim()
    .replace(/^'|^="(.*)"$/, '$1')
    .normalize('NFKC')
    .replace(/\s+/g, ' ')

export function readCell(cell: string, convention: Convention): Amount | undefined {
  if (cell.length > longestValue) return undefined
  const isMark = convention === 'point' || convention === 'comma'
  // Ids and counts fill the longest columns, and are read many times faster so.
  if (/^\d+$/.test(cell)) return isMark ? { value: decimalOf(cell) } : undefined
  if (isMark) return readNumber(tidy(cell), convention)
  const moment = readDate(tidy(cell), convention)
  return moment === undefined ? undefined : { value: decimalOf(String(moment)) }
}

export const marks: DecimalMark[] = ['point', 'comma']
export const orders: DateOrder[] = ['day_first', 'month_first']

/** Whether a cell is a bare number or a date, and so neither a label nor a sentence. */
export const isValue = (cell: string) =>
  /\d/.test(cell) &&
  [...marks, ...orders].some((convention) => {
    const amount = readCell(cell, convention)
    return amount !== undefined && !/\p{L}/u.test(amount.unit ?? '')
  })
