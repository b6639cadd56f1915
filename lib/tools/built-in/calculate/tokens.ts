import { refusal } from './fraction.ts'

export type Token = { kind: 'number' | 'name' | 'sign'; text: string; start: number }

const pattern = /(?<number>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,9})?)|(?<name>[a-z][a-z\d]*)|\*\*|\S/giu

const spellings = new Map(
  Object.entries({ '**': '^', '×': '*', '·': '*', '÷': '/', '−': '-', '–': '-', π: 'pi' }),
)

export function tokensOf(expression: string): Token[] {
  return [...expression.matchAll(pattern)].map(({ 0: written, groups, index }) => {
    const text = spellings.get(written) ?? written.toLowerCase()
    if (groups?.number) return { kind: 'number', text, start: index }
    return { kind: /^[a-z]/.test(text) ? 'name' : 'sign', text, start: index }
  })
}

/** A comma with a digit hard on either side, which may be part of one number. */
export type TightComma = { before: string; after: string }

export function tightComma(tokens: Token[], position: number): TightComma | undefined {
  const [before, comma, after] = [tokens[position - 1], tokens[position], tokens[position + 1]]
  if (comma?.text !== ',' || before?.kind !== 'number' || after?.kind !== 'number') return undefined
  const isTight = after.start === before.start + before.text.length + 1
  return isTight ? { before: before.text, after: after.text } : undefined
}

export const mayPartThousands = ({ before, after }: TightComma) =>
  (/^\d{1,3}$/.test(before) && /^\d{3}(\.\d*)?$/.test(after)) || /^0\d/.test(after)

export const ambiguity = ({ before, after }: TightComma) =>
  refusal(
    `"${before},${after}" is ambiguous: its comma may mark decimals, thousands or the next number. Write decimals with a point, thousands with no separator, and a space after each comma of a list.`,
  )
