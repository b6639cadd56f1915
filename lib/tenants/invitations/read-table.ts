import Papa from 'papaparse'
import { invalidInput } from '../../kernel/index.ts'
import type { Entry } from './entry.ts'
import type { Column, Header } from './find-header.ts'
import { readMailboxes, tidy } from './read-mailboxes.ts'

function readRow(header: Header, cells: string[], row: number): Entry {
  const cell = (column: Column) => cells[header.columns.indexOf(column)] ?? ''
  const [first, ...more] = readMailboxes(cell('email'))
  const mailbox = first && more.length === 0 ? first : { email: cell('email') }
  const name = cell('name') || `${cell('firstName')} ${cell('lastName')}`.trim() || mailbox.name
  const entry = { ...mailbox, row, name, role: cell('role'), teams: cell('teams') }

  if (!cells.slice(header.titles.length).some(Boolean)) return entry
  const fault = `This row has more cells than the header. Quote any that holds "${header.delimiter}".`
  return { ...entry, fault }
}

/** The people in the rows under the header. */
export function readTable(text: string, header: Header): Entry[] {
  // People type a space after each comma, but a CSV parser sees a quote only at a cell's very start.
  const snug = text.replaceAll(`${header.delimiter} "`, `${header.delimiter}"`)
  const { data, errors } = Papa.parse<string[]>(snug, { delimiter: header.delimiter })
  // An open quote swallows the rows after it, so there is no going on with the others.
  const [error] = errors
  if (error) {
    const message = `Row ${(error.row ?? 0) + 1} has a stray quotation mark. Close or remove it.`
    throw invalidInput([{ field: 'list', message }])
  }

  return data.flatMap((untidy, index) => {
    const cells = untidy.map(tidy)
    const repeatsHeader = cells.every((cell, at) => cell === header.titles[at])
    // Rules and fences, such as Markdown draws, are as empty as blank rows.
    const isEmpty = !cells.some((cell) => /[\p{L}\d@]/u.test(cell))
    if (repeatsHeader || isEmpty) return []
    if (index > header.index) return [readRow(header, cells, index + 1)]

    const email = cells.find((cell) => cell.includes('@'))
    const fault = 'This is above the header row. To invite them, move it below.'
    return email ? [{ row: index + 1, email, fault }] : []
  })
}
