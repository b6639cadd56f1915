import Papa from 'papaparse'

type Cell<Line, Value> = (line: Line) => Value | null | undefined

/** `text` is for anything that a user wrote. `plain` is for our own words, ids and dates. */
export type Column<Line> = { header: string } & (
  | { text: Cell<Line, string> }
  | { plain: Cell<Line, string> }
  | { number: Cell<Line, string | number> }
)

type Dialect = {
  delimiter: string
  decimalMark: string
  /** Without it, Excel reads UTF-8 as the computer's own code page. */
  byteOrderMark: boolean
  /** Whether a text gets a leading apostrophe, which makes a spreadsheet leave it alone. */
  needsGuard(text: string): boolean
}

const newline = '\r\n'

// A text's own apostrophe is guarded too, so that dropping one always gives the text back.
const formula = /^'|^\s*[=+\-@＝＋－＠]|^[\t\r\n]/

const month =
  '(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)'
/** Quotes do not stop a spreadsheet from making 7 of `007`, or a date of `1-2` and `MAR1`. */
const otherTypes = [
  /^\P{L}*\p{Nd}\P{L}*$/u,
  /^[\d.,]+e[+-]?\d+$/i,
  /^[\d:. ]+[ap]m?$/i,
  new RegExp(`^(?=.*\\d)[\\d\\W]*${month}[\\d\\W]*$`, 'i'),
  /^(true|false|#.*)$/i,
]

const changesInSpreadsheet = (text: string) =>
  formula.test(text) || otherTypes.some((pattern) => pattern.test(text.trim()))

const spreadsheet = { byteOrderMark: true, needsGuard: changesInSpreadsheet }

export const dialects = {
  point: { ...spreadsheet, delimiter: ',', decimalMark: '.' },
  comma: { ...spreadsheet, delimiter: ';', decimalMark: ',' },
  /** For programs. Somebody will open it in a spreadsheet anyway, so it holds no formula. */
  data: {
    delimiter: ',',
    decimalMark: '.',
    byteOrderMark: false,
    needsGuard: (text) => formula.test(text),
  },
} satisfies Record<string, Dialect>

const guarded = (text: string, dialect: Dialect) => (dialect.needsGuard(text) ? `'${text}` : text)

// A spreadsheet may be set to split at any of these, and a text must stay in one cell.
const holdsSeparator = (cell: string) => /[,;\t]/.test(cell)

function cellOf<Line>(column: Column<Line>, line: Line, dialect: Dialect): string {
  if ('plain' in column) return column.plain(line) ?? ''
  if ('number' in column) return String(column.number(line) ?? '').replace('.', dialect.decimalMark)
  return guarded(column.text(line) ?? '', dialect)
}

/** The header, then a chunk of whole lines for each batch. */
export async function* csvOf<Line>(
  columns: Column<Line>[],
  dialect: Dialect,
  batches: AsyncIterable<Line[]> | Iterable<Line[]>,
): AsyncGenerator<string> {
  const { delimiter, byteOrderMark } = dialect
  const isText = columns.map((column) => 'text' in column)
  const quotes = (cell: string, index: number) => isText[index] === true && holdsSeparator(cell)
  const write = (rows: string[][]) => Papa.unparse(rows, { delimiter, quotes, newline }) + newline

  const headers = columns.map(({ header }) => header)
  yield (byteOrderMark ? Papa.BYTE_ORDER_MARK : '') + write([headers])
  for await (const lines of batches) {
    if (lines.length === 0) continue
    yield write(lines.map((line) => columns.map((column) => cellOf(column, line, dialect))))
  }
}

/** It starts like a formula, but can only be a number, or the dash that stands for none. */
const negativeAmount = /^-(\p{Sc}?[\d.,]+(e[+-]?\d+)?( ?[%\p{Sc}])?)?$/iu

/** A table whose cells, headers too, are all a user's own. Its numbers stay numbers. */
export function csvOfRows(rows: string[][], delimiter: string): string {
  const safe = (cell: string) => (negativeAmount.test(cell) ? cell : guarded(cell, dialects.data))
  const cells = rows.map((row) => row.map(safe))
  return Papa.unparse(cells, { delimiter, quotes: holdsSeparator, newline })
}

/** For a cell of CSV that may be guarded already, which would otherwise get a second apostrophe. */
export const unguarded = (cell: string) =>
  cell.startsWith("'") && formula.test(cell.slice(1)) ? cell.slice(1) : cell
