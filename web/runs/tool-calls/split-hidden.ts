/**
 * Control and format characters, those that draw nothing, and spaces that pass for the usual one.
 * Line ends, tabs and the selector that colours an emoji hide nothing.
 */
const hidden =
  /((?:(?![\n\t ]|(?<=\p{Extended_Pictographic})\uFE0F)[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])+)/u

const codeOf = (character: string) =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`

export type Stretch = { text: string; isHidden: boolean }

/** A text in stretches, with each character that cannot be seen given as its code point. */
export const splitHidden = (text: string): Stretch[] =>
  text
    .split(hidden)
    .map((part, index) =>
      index % 2 === 0
        ? { text: part, isHidden: false }
        : { text: [...part].map(codeOf).join(' '), isHidden: true },
    )
    .filter((stretch) => stretch.text !== '')

export function holdsHidden(value: unknown): boolean {
  if (typeof value === 'string') return hidden.test(value)
  if (typeof value !== 'object' || value === null) return false
  return Object.entries(value).some(([name, inner]) => hidden.test(name) || holdsHidden(inner))
}
