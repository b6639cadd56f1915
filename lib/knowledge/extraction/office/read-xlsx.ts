import readWorkbook from 'read-excel-file/universal'
import { decodeText } from '../decode-text.ts'
import { tableText } from '../markup/table-text.ts'
import { localName, walkMarkup } from '../markup/tree.ts'
import { checkCellCount, checkTextLength } from '../refusals.ts'
import { type Parts, repack } from './parts.ts'
import { showNumber } from './show-number.ts'

const columnOf = (address: string) =>
  [...address.replace(/\d/g, '')].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0)

/** The library fills a rectangle out to the farthest value, however few cells the file holds. */
function cellsSpanned(sheet: string): number {
  const span = { lastRow: 0, rows: 0, columns: 0 }
  let address = ''
  walkMarkup(sheet, 'xml', {
    open(tag, { r = '' }) {
      const name = localName(tag)
      if (name === 'row') span.lastRow = Math.max(span.lastRow, Number(r) || 0)
      if (name === 'c') address = r
      if (name !== 'v' && name !== 'is') return
      span.rows = Math.max(span.rows, span.lastRow, Number(address.replace(/\D/g, '')))
      span.columns = Math.max(span.columns, columnOf(address))
      checkCellCount(span.rows * span.columns)
    },
  })
  return Math.max(span.rows * span.columns, span.lastRow)
}

/** Excel counts days from here, so a time of day or a duration is a moment just after it. */
const dayZero = Date.UTC(1899, 11, 30)
const secondsInDay = 86_400

function showDate(date: Date): string {
  const seconds = Math.round((date.getTime() - dayZero) / 1000)
  if (Number.isNaN(seconds)) return ''
  const [day, time = ''] = new Date(dayZero + seconds * 1000).toISOString().split(/[T.]/)
  if (seconds >= 0 && seconds < 60 * secondsInDay) {
    return String(Math.floor(seconds / 3600)).padStart(2, '0') + time.slice(2)
  }
  return time === '00:00:00' ? `${day}` : `${day} ${time}`
}

function showCell(value: unknown): string {
  if (value instanceof Date) return showDate(value)
  if (typeof value === 'number') return showNumber(value)
  return typeof value === 'boolean' ? String(value).toUpperCase() : String(value ?? '')
}

/** Each sheet that holds something, as a table under its name. Formulas give their saved results. */
export async function readXlsx(parts: Parts): Promise<string[]> {
  let cells = 0
  for (const part of parts.values()) {
    if (part.includes('sheetData')) cells += cellsSpanned(decodeText(part))
    checkCellCount(cells)
  }

  let chars = 0
  const sheets = await readWorkbook(repack(parts).buffer)
  return sheets.flatMap(({ sheet, data }) => {
    const table = tableText(data.map((row) => row.map(showCell)))
    chars += table.length
    checkTextLength(chars)
    return table ? `## ${sheet}\n\n${table}` : []
  })
}
