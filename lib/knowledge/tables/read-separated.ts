import Papa from 'papaparse'
import { RetinueError } from '../../kernel/index.ts'
import { filledRows, findHeader, tableOfRows } from './find-header.ts'
import { checkTableSize, type Row, type Table } from './table.ts'
import { looksLikeColumn, looksLikeTable } from './tell-from-prose.ts'

/** Where two fit equally, the earlier wins: commas are also in sentences and in numbers. */
const separators = ['\t', ';', '|', ',']
const sampledRows = 200
/** Excel's way to declare the separator. */
const declaration = /^"?sep=(.)"?[,;\t]*(?=\n)/i

/** People type a space after a separator, but a parser sees a quote only at a cell's very start. */
const snug = (text: string, separator: string) =>
  text.includes(`${separator} "`)
    ? text.replace(/"[^"]*"|(?<=[,;|\t]) +(?=")/g, (match) => match.trimStart())
    : text

const parse = (text: string, delimiter: string, preview = 0) =>
  Papa.parse<string[]>(snug(text, delimiter), { delimiter, newline: '\n', preview })

/** How many of the first rows the separator cuts to the header's width, if it makes a table at all. */
function fitOf(text: string, separator: string): number {
  const { data } = parse(text, separator, sampledRows)
  const rows = filledRows(data)
  const [header, ...body] = rows.slice(findHeader(rows))
  if (!header) return 0
  const asWritten = (row: Row) => data[row.number - 1] ?? []
  const isWholeText = rows.length === 1
  if (!looksLikeTable(asWritten(header), body.map(asWritten), separator, isWholeText)) return 0
  return 1 + body.filter(({ cells }) => cells.length === header.cells.length).length
}

function findSeparator(text: string): string | undefined {
  // One column of amounts with commas in them would otherwise be cut in two.
  if (looksLikeColumn(filledRows(parse(text, '\t', sampledRows).data))) return '\t'
  const fits = separators.map((separator) => fitOf(text, separator))
  const best = Math.max(...fits)
  return best > 0 ? separators[fits.indexOf(best)] : undefined
}

/** CSV with any usual separator. Nothing, if the text is not that. */
export function readSeparated(written: string): Table[] {
  const declared = declaration.exec(written)?.[1]
  const text = written.replace(declaration, '')
  const separator = declared ?? findSeparator(text)
  if (!separator) return []

  let cells = 0
  for (const character of text) if (character === separator || character === '\n') cells++
  checkTableSize(cells, 1)

  const { data, errors } = parse(text, separator)
  // An open quote swallows the rows after it, so there is no going on with the others.
  const fault = errors.find(({ type }) => type === 'Quotes')
  if (fault) {
    throw new RetinueError(
      'invalid_input',
      `Row ${(fault.row ?? 0) + 1} has a stray quotation mark. Close it, double it or remove it.`,
    )
  }
  return [tableOfRows(filledRows(data), { separator })]
}
