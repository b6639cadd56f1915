import { invalidInput } from '../kernel/index.ts'

/** Enough for all but the longest instructions at once. */
const mostPageBytes = 100_000
const leastPageBytes = 100
const noteBytes = 200

/** Offsets count bytes, so that they hold whatever room the next page has. */
function startOfCharacter(bytes: Buffer, offset: number): number {
  let start = offset
  while (((bytes[start] ?? 0) & 0xc0) === 0x80) start--
  return start
}

/** At the end of a line, unless that would lose half of the page. */
function endOfPage(bytes: Buffer, start: number, pageBytes: number): number {
  const limit = start + pageBytes
  if (limit >= bytes.length) return bytes.length
  const lineEnd = bytes.lastIndexOf('\n', limit - 1) + 1
  return lineEnd > start + pageBytes / 2 ? lineEnd : startOfCharacter(bytes, limit)
}

/**
 * As much of a text from `offset` as suits the room, with how to read on. A page takes half of the
 * room at most, so that the model can read the next thing with this one still in view.
 */
export function pageOf(text: string, offset: number, roomBytes: number, toolName: string): string {
  const bytes = Buffer.from(text)
  if (offset > 0 && offset >= bytes.length) {
    throw invalidInput([{ field: 'offset', message: `The text ends at ${bytes.length}.` }])
  }
  const suitedBytes = Math.floor(roomBytes / 2) - noteBytes
  const pageBytes = Math.max(leastPageBytes, Math.min(mostPageBytes, suitedBytes))
  const start = startOfCharacter(bytes, offset)
  const end = endOfPage(bytes, start, pageBytes)
  const page = bytes.toString('utf8', start, end)

  if (end === bytes.length) return start === 0 ? page : `${page}\n[This is the end.]`
  return `${page}\n[Bytes ${start} to ${end} of ${bytes.length}. To read on, call ${toolName} again with offset ${end}.]`
}
