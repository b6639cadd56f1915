import type { Condition, Operator } from '../../../lib/tools/compliance/rules/schema.ts'
import { isNumeral } from '../../../lib/tools/compliance/rules/schema.ts'

/** Each test as it is said, and as its opposite is. */
export const operatorWords: Record<Operator, [string, string]> = {
  equals: ['is', 'is not'],
  contains: ['contains', 'does not contain'],
  starts_with: ['starts with', 'does not start with'],
  ends_with: ['ends with', 'does not end with'],
  matches: ['matches', 'does not match'],
  greater_than: ['is more than', 'is not more than'],
  at_least: ['is at least', 'is not at least'],
  less_than: ['is less than', 'is not less than'],
  at_most: ['is at most', 'is not at most'],
  present: ['is given', 'is not given'],
}

export const itemWords: Record<Condition['items'], string> = {
  one: '',
  any: 'any of ',
  every: 'each of ',
}

const mostListed = 4

const either = new Intl.ListFormat('en-GB', { type: 'disjunction' })

/** "a, b or c", with the end of a long list counted. */
export function listOf(words: string[]): string {
  if (words.length <= mostListed + 1) return either.format(words)
  return either.format([...words.slice(0, mostListed), `${words.length - mostListed} others`])
}

/** All of a condition that follows its argument's name. */
export function describeTest({ operator, not, values }: Condition): string {
  const [plain, negated] = operatorWords[operator]
  const shown = values.map((value) => (isNumeral(value) ? value : `“${value}”`))
  return `${not ? negated : plain} ${listOf(shown)}`.trim()
}
