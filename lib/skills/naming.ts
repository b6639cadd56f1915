import type { Skill } from './schema.ts'

/** A request stands before or after the text that it is about, not deep inside it. */
const edgeChars = 600

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
const phraseOf = (text: string) => ` ${wordsOf(text).join(' ')} `

/** Gives a test of whether the message names a skill, by its name or its display name. */
export function namedIn(message: string) {
  const edges =
    message.length > 2 * edgeChars
      ? `${message.slice(0, edgeChars)}\n${message.slice(-edgeChars)}`
      : message
  const said = phraseOf(edges)
  const written = edges.toLowerCase()

  return ({ name, displayName = '' }: Pick<Skill, 'name' | 'displayName'>) => {
    if (written.includes(name.toLowerCase())) return true
    // A single word, such as "expand", is too common to mean a skill unless it is called one.
    const phrases = [`${displayName} skill`, `skill ${displayName}`]
    if (wordsOf(displayName).length > 1) phrases.push(displayName)
    return displayName !== '' && phrases.some((phrase) => said.includes(phraseOf(phrase)))
  }
}
