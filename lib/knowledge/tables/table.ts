import { limits, RetinueError } from '../../kernel/index.ts'

export type Row = {
  /** Where a person finds it, counted from 1: its line in a sheet or file, or its place in a list. */
  number: number
  cells: string[]
  /** The JSON object that it came from, with its own types. */
  source?: object
}

/** Column names are distinct and never empty, and every row has a cell for each. */
export type Table = {
  name?: string
  columns: string[]
  rows: Row[]
  /** What parted the cells, if it was CSV. */
  separator?: string
}

/** For names that people type: of columns and of sheets. */
export const foldName = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '')

/** A value short enough to quote in a message. */
export const quoted = (text: string) => `"${text.replace(/^(.{60}).+/su, '$1…')}"`

export function checkTableSize(rows: number, columns: number) {
  if (rows * columns <= limits.tableCells) return
  const most = limits.tableCells.toLocaleString('en-US')
  throw new RetinueError('too_large', `The data may have ${most} cells at most. Split it.`)
}

export function nameColumns(titles: string[]): string[] {
  const taken = new Set<string>()
  return titles.map((title, index) => {
    let name = title.replace(/\s+/g, ' ') || `Column ${index + 1}`
    while (taken.has(name)) name = `${name} (${index + 1})`
    taken.add(name)
    return name
  })
}

export const recordOf = ({ columns }: Table, { cells, source }: Row): object =>
  source ?? Object.fromEntries(columns.map((column, at) => [column, cells[at]]))

export const gridOf = ({ columns, rows }: Table) => [columns, ...rows.map(({ cells }) => cells)]
