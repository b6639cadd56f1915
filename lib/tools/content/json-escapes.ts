// Tools, webhooks and attachments bring JSON, in which the "n" of a line break would seem to begin
// the next word, and any character may be spelt as a number.

const escapes = /\\(?:[nrt]|u[\da-fA-F]{4})/g

const characterOf = (written: string) =>
  written.length === 2 ? '\n' : String.fromCharCode(Number.parseInt(written.slice(2), 16))

export const unescaped = (text: string) => text.replace(escapes, characterOf)

/** The same at the same length. A letter fills its escape's place, and any other sign ends it. */
export const unescapedInPlace = (text: string) =>
  text.replace(escapes, (written) => {
    const character = characterOf(written)
    return character.padStart(written.length, /\p{L}/u.test(character) ? character : '\n')
  })

/** Where the character that ends at this place begins, if it is spelt as a number. */
export const startOfEscape = (text: string, at: number) =>
  /^\\u[\da-fA-F]{4}$/.test(text.slice(Math.max(0, at - 5), at + 1)) ? at - 5 : at
