import { compareNumerals } from './compare-numerals.ts'
import { type Condition, isNumeral, isNumeric, type Operator } from './schema.ts'
import { matchesWildcard } from './wildcard.ts'

/** Neither true nor false: the value is not of a kind that the condition can judge. */
type Doubt = { doubt: string }
export type Truth = boolean | Doubt

/** Accents stay, as "acmé.com" is somebody else's domain. */
export const plainly = (value: unknown) =>
  String(value)
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()

const tests: Record<Exclude<Operator, 'present'>, (actual: string, expected: string) => boolean> = {
  equals: (actual, expected) =>
    isNumeral(actual) && isNumeral(expected)
      ? compareNumerals(actual, expected) === 0
      : actual === expected,
  contains: (actual, expected) => actual.includes(expected),
  starts_with: (actual, expected) => actual.startsWith(expected),
  ends_with: (actual, expected) => actual.endsWith(expected),
  matches: (actual, expected) => matchesWildcard(expected, actual),
  greater_than: (actual, expected) => compareNumerals(actual, expected) > 0,
  at_least: (actual, expected) => compareNumerals(actual, expected) >= 0,
  less_than: (actual, expected) => compareNumerals(actual, expected) < 0,
  at_most: (actual, expected) => compareNumerals(actual, expected) <= 0,
}

const isBoolean = (text: string) => text === 'true' || text === 'false'

/** Whether one value passes the condition's test, before any negation. */
export function compareValue({ operator, values }: Condition, value: unknown): Truth {
  const isMissing = value === undefined || value === null
  if (operator === 'present') return typeof value === 'string' ? plainly(value) !== '' : !isMissing
  if (isMissing) return { doubt: 'is missing' }
  if (typeof value === 'object') return { doubt: 'is not a single value' }

  const actual = plainly(value)
  const expected = values.map(plainly)
  const wantsNumber = isNumeric(operator) || (operator === 'equals' && expected.every(isNumeral))
  if (wantsNumber && !isNumeral(actual)) return { doubt: 'is not a number' }
  // A server may well take "yes" or 1 for true.
  if (operator === 'equals' && expected.every(isBoolean) && !isBoolean(actual)) {
    return { doubt: 'is neither true nor false' }
  }
  return expected.some((one) => tests[operator](actual, one))
}
