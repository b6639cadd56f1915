import { invalidInput, limits, RetinueError } from '../../kernel/index.ts'
import type { Entry } from './entry.ts'
import { findHeader } from './find-header.ts'
import { readLine } from './read-line.ts'
import { readTable } from './read-table.ts'

const refuse = (message: string) => invalidInput([{ field: 'list', message }])

const tooLong = () =>
  new RetinueError('too_large', `A list may hold ${limits.invitationRows} people. Split it.`)

/** Far more lines and addresses than any list within the limit has, and quick to count. */
const mostPieces = 20 * limits.invitationRows

function readEntries(text: string) {
  const header = findHeader(text)
  if (header && header.titles.length > 1) {
    const ignoredColumns = header.titles.filter((title, at) => title && !header.columns[at])
    return { entries: readTable(text, header), ignoredColumns }
  }

  const entries = text.split('\n').flatMap((line, index) => {
    const isHeading = header && index <= header.index && !line.includes('@')
    return isHeading ? [] : readLine(line, index + 1)
  })
  return { entries, ignoredColumns: [] }
}

/** Reads a table with a header row, or else addresses as people paste them. */
export function readList(list: string): { entries: Entry[]; ignoredColumns: string[] } {
  if (list.includes('\0')) {
    throw refuse('This is not UTF-8 text. Save the sheet as "CSV UTF-8", or paste its cells.')
  }

  if (list.split(/[\r\n@]/, mostPieces).length === mostPieces) throw tooLong()

  const read = readEntries(list.replace(/\r\n?/g, '\n'))
  if (read.entries.length === 0) throw refuse('There is nobody in this list. Give email addresses.')
  if (read.entries.length > limits.invitationRows) throw tooLong()
  return read
}
