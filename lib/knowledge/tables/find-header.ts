import { RetinueError } from '../../kernel/index.ts'
import { checkTableSize, nameColumns, quoted, type Row, type Table } from './table.ts'
import { isValue } from './values/read-cell.ts'

const mostTitleRows = 20

const countFilled = ({ cells }: Row) => cells.filter(Boolean).length
const isAllWords = ({ cells }: Row) => !cells.some(isValue)

/** Rows that hold something, each with its place among all of them. */
export const filledRows = (grid: string[][]): Row[] =>
  grid
    .map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean))

/** The position of the header, below whatever titles and notes a report begins with. */
export function findHeader(rows: Row[]): number {
  const top = rows.slice(0, mostTitleRows + 1)
  const width = Math.max(...top.map(countFilled))

  const isTitle = (row: Row, at: number) => {
    const filled = countFilled(row)
    if (filled === width) return false
    // The column of row labels often has no name.
    if (filled === 1) return width > 2 || row.cells[0] !== ''
    const standsApart = top[at + 1]?.number !== row.number + 1
    const isNote =
      standsApart || filled <= width / 2 || !isAllWords(row) || /^#|:$/.test(row.cells[0] ?? '')
    return (
      isNote && top.slice(at + 1).some((next) => countFilled(next) === width && isAllWords(next))
    )
  }
  return top.findIndex((row, at) => !isTitle(row, at))
}

function checkWidth(row: Row, width: number) {
  const extra = row.cells.slice(width).find(Boolean)
  if (!extra) return
  throw new RetinueError(
    'invalid_input',
    `Row ${row.number} has more cells than the header: ${quoted(extra)} is under no column. Put quotation marks around a value that holds the separator, or add the missing header.`,
  )
}

export function tableOfRows(rows: Row[], about: Pick<Table, 'name' | 'separator'>): Table {
  const [header, ...below] = rows.slice(findHeader(rows))
  const titles = header?.cells ?? []
  checkTableSize(below.length, titles.length)
  for (const row of below) checkWidth(row, titles.length)

  // Reports repeat their header on each page, and separators trail their lines.
  const body = below.filter(({ cells }) => titles.some((title, at) => title !== cells[at]))
  const used = [...titles.keys()].filter((at) => titles[at] || body.some(({ cells }) => cells[at]))
  const pick = (cells: string[]) => used.map((at) => cells[at] ?? '')
  return {
    ...about,
    columns: nameColumns(pick(titles)),
    rows: body.map(({ number, cells }) => ({ number, cells: pick(cells) })),
  }
}
