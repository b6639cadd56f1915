import { Role } from '../../kernel/index.ts'
import type { Entry } from './entry.ts'
import { type Mailbox, readMailboxes, tidy, unquote } from './read-mailboxes.ts'

// Mail programs quote only the name, as in `"Desk, Front" <desk@example.com>`, which is not CSV.
const cellPattern = /(?:"[^"]*"|[^,;\t|"]+|")+/g

const isRole = (text: string) => Role.safeParse(text.toLowerCase()).success

/** Parts a line into its addresses and the other cells, in order. */
function readCells(line: string) {
  const cells: (Mailbox | string)[] = []
  for (const [cell] of line.matchAll(cellPattern)) {
    const [first, ...rest] = readMailboxes(cell)
    const previous = cells.at(-1)
    if (first?.name && typeof previous === 'string' && !isRole(previous)) {
      // Outlook writes `Desk, Front <desk@example.com>` with no quotes at all.
      cells.pop()
      first.name = `${previous}, ${first.name}`
    }
    const text = unquote(tidy(cell))
    if (first) for (const mailbox of [first, ...rest]) cells.push(mailbox)
    else if (/\p{L}/u.test(text)) cells.push(text)
  }
  return cells
}

function describeOne(mailbox: Mailbox, texts: string[]): Omit<Entry, 'row'> {
  const roles = texts.filter(isRole)
  const names = [mailbox.name, ...texts.filter((text) => !isRole(text))].filter(Boolean)
  if (names.length <= 1 && roles.length <= 1) return { ...mailbox, name: names[0], role: roles[0] }
  const fault = 'It is not clear which column is which. Add a header row: Email, Name, Role, Teams.'
  return { email: mailbox.email, fault }
}

/** A line under no header: several addresses, or one with perhaps a name and a role. */
export function readLine(line: string, row: number): Entry[] {
  const cells = readCells(line)
  const texts = cells.filter((cell) => typeof cell === 'string')
  const [only, ...more] = cells.filter((cell) => typeof cell !== 'string')

  if (!only) return texts.length > 0 ? [{ row, email: texts.join(', ') }] : []
  if (more.length === 0) return [{ row, ...describeOne(only, texts) }]
  return cells.map((cell) => (typeof cell === 'string' ? { row, email: cell } : { row, ...cell }))
}
