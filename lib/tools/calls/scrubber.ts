import { formsOf } from './secret-forms.ts'

const hiddenMark = '[secret]'

/** So many characters of a secret in a row are hidden wherever they stand. */
const pieceChars = 12
/** And so many of its first, where the text or its line breaks off. */
const stumpChars = 6

const breaksOff = (text: string, at: number) => /^($|[\n…]|\.\.\.)/.test(text.slice(at, at + 3))

function* placesOf(text: string, part: string) {
  for (let at = text.indexOf(part); at !== -1; at = text.indexOf(part, at + 1)) yield at
}

/** Hides the secrets of one call. It looks for pieces, since a cut may leave half of one. */
export function createScrubber() {
  const forms = new Set<string>()
  const pieces = new Set<string>()

  function conceal(secret: string): void {
    if (!secret.trim()) return
    for (const form of formsOf(secret.trim())) {
      forms.add(form)
      for (let at = 0; at + pieceChars <= form.length; at++) {
        pieces.add(form.slice(at, at + pieceChars))
      }
    }
  }

  /** A one for each character that belongs to a secret. */
  function find(text: string): Buffer {
    const marks = Buffer.alloc(text.length)
    for (let at = 0; at + pieceChars <= text.length; at++) {
      if (pieces.has(text.slice(at, at + pieceChars))) marks.fill(1, at, at + pieceChars)
    }
    for (const form of forms) {
      for (const at of placesOf(text, form.slice(0, stumpChars))) {
        let length = 0
        const most = Math.min(form.length, pieceChars)
        while (length < most && text[at + length] === form[length]) length++
        if (length === form.length || breaksOff(text, at + length)) marks.fill(1, at, at + length)
      }
    }
    return marks
  }

  function* stretchesIn(text: string) {
    const marks = find(text)
    for (let start = marks.indexOf(1); start !== -1; ) {
      const next = marks.indexOf(0, start)
      const end = next === -1 ? marks.length : next
      yield { start, end }
      start = marks.indexOf(1, end)
    }
  }

  function scrub(text: string): string {
    if (forms.size === 0) return text
    let scrubbed = ''
    let from = 0
    for (const { start, end } of stretchesIn(text)) {
      scrubbed += text.slice(from, start) + hiddenMark
      from = end
    }
    return scrubbed + text.slice(from)
  }

  /** Keeps the size, which a file's record may hold already. */
  function scrubBytes(bytes: Uint8Array): Uint8Array {
    if (forms.size === 0) return bytes
    const copy = Buffer.from(bytes)
    for (const { start, end } of stretchesIn(copy.toString('latin1'))) copy.fill('*', start, end)
    return copy
  }

  return { conceal, scrub, scrubBytes }
}

export type Scrubber = ReturnType<typeof createScrubber>
