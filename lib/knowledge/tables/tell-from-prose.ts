import type { Row } from './table.ts'
import { isValue } from './values/read-cell.ts'

const countWords = (cell: string) => cell.trim().split(/\s+/).length
const endsSentence = (cell: string) => /\p{L}{4}[.!?:]$/u.test(cell.trim())
const isLabel = (cell: string) => countWords(cell) <= 4 && !endsSentence(cell)
const startsListItem = (cell = '') => /^\s*([-*•>]|\d+[.)]) /.test(cell)

/** As the comma does in "we sold 1,200 units". */
const cutsNumber = (cells: string[]) =>
  cells.some((cell, at) => /[\s\p{Sc}]\d{1,3}$/u.test(cell) && /^\d{3}\b/.test(cells[at + 1] ?? ''))

/** Sentences have a space after each comma too, so such lines must prove more. */
function looksLikeTypedTable(header: string[], body: string[][]): boolean {
  if (body.length === 0 || !header.every(isLabel)) return false
  const even = body.filter((cells) => cells.length === header.length)
  if (even.length < body.length * 0.6) return false
  const hasValues = header.some(
    (title, at) => !isValue(title) && even.every((cells) => isValue(cells[at] ?? '')),
  )
  const isLarge = body.length >= 2 && header.length * body.length >= 6
  return hasValues || (isLarge && even.length === body.length && even.flat().every(isLabel))
}

/** Whether lines that a separator has cut, and that keep their spaces, are a header and its rows. */
export function looksLikeTable(
  header: string[],
  body: string[][],
  separator: string,
  isWholeText: boolean,
): boolean {
  if (header.length < 2 || startsListItem(header[0]) || cutsNumber(header)) return false
  const titles = header.filter((cell) => cell.trim())
  if (titles.length < 2 && header[0]?.trim()) return false

  const isPunctuation = separator === ',' || separator === ';'
  const isSpaced = header.slice(1).every((cell) => cell === '' || cell.startsWith(' '))
  if (isPunctuation && isSpaced) return looksLikeTypedTable(header, body)
  if (body.length === 0) return isWholeText && header.every(isLabel)
  return body.filter((cells) => cells.length > 1).length >= body.length / 2
}

const isAddress = (cell: string) => /^(https?:\/\/[^\s,;]+|[^\s@,;]+@[^\s@,;]+)$/.test(cell)
const isDatum = (cell: string) => isValue(cell) || isAddress(cell)

/** Without a separator, only a name above numbers, dates or addresses is surely a table. */
export function looksLikeColumn(rows: Row[]): boolean {
  if (rows.length < 2 || rows.some(({ cells }) => cells.length > 1)) return false
  const [title = '', ...values] = rows.flatMap(({ cells }) => cells)
  return isLabel(title) && !/[,;|]/.test(title) && !isDatum(title) && values.every(isDatum)
}
