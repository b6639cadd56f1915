export type Mailbox = { email: string; name?: string; fault?: string }

/** Drops the invisible marks and odd spaces that come along when text is copied. */
export const tidy = (text: string) =>
  text
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()

export const unquote = (text: string) =>
  /^["'“‘].*["'”’]$/.test(text)
    ? text
        .slice(1, -1)
        .replace(/["\\]"/g, '"')
        .trim()
    : text

const bareAddress = (text: string) =>
  unquote(text.trim().replace(/^[([]|[.)\]]$/g, '')).replace(/^mailto:/i, '')

function readBracketed(text: string): Mailbox {
  const bracket = text.lastIndexOf('<')
  const name = unquote(text.slice(0, bracket).trim())
  // Mail programs repeat the address where they know no name.
  return { email: bareAddress(text.slice(bracket + 1)), name: name.includes('@') ? '' : name }
}

function readBare(text: string): Mailbox[] {
  const words = text.split(' ')
  const emails = words.filter((word) => word.includes('@')).map(bareAddress)
  const nameWords = words.filter((word) => !word.includes('@') && /\p{L}/u.test(word))
  if (emails.length === 0 || nameWords.length === 0) return emails.map((email) => ({ email }))

  // A lone word may be half of an address with a space in it, and the other half a stranger's.
  const [email] = emails
  if (email && emails.length === 1 && nameWords.length > 1) {
    return [{ email, name: nameWords.join(' ') }]
  }
  return [{ email: text, fault: 'An address has no spaces. To give a name, write Name <address>.' }]
}

/** The addresses in one cell: bare, with spaces between them, or as `Name <address>`. */
export function readMailboxes(cell: string): Mailbox[] {
  const text = unquote(tidy(cell)).replace(/^(to|cc|bcc): ?/i, '')
  return text
    .split('>')
    .flatMap((part) => (part.includes('<') ? [readBracketed(part)] : readBare(part.trim())))
}
