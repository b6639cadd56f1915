import { limits } from '../../kernel/index.ts'
import { asText, countWords } from './check-assertions.ts'
import type { Assertion } from './schema.ts'

const mostFigures = 3
/** A text of more words than this will be worded differently each time. */
const mostWordsOfLabel = 2

const isLabel = (value: string) => countWords(value) <= mostWordsOfLabel && value.length <= 100

/** Figures that the output took from the input are facts, and any good output should keep them. */
function sharedFigures(output: string, input: string): string[] {
  const figures = new Set(output.match(/\d[\d,.]{0,20}\d/g)?.slice(0, 20))
  return [...figures].filter((figure) => input.includes(figure)).slice(0, mostFigures)
}

function suggestFor(value: unknown, input: string, field?: string): Assertion[] {
  if (Array.isArray(value)) {
    return value.length === 0
      ? [{ type: 'max_items', field, count: 0 }]
      : [{ type: 'min_items', field, count: Math.ceil(value.length / 2) }]
  }
  if (typeof value === 'boolean' || typeof value === 'number') {
    return [{ type: 'equals', field, text: asText(value) }]
  }
  if (typeof value !== 'string' || !value.trim()) return []
  if (isLabel(value)) return [{ type: 'equals', field, text: value }]

  const words = countWords(value)
  return [
    ...sharedFigures(value, input).map((text) => ({ type: 'contains' as const, field, text })),
    { type: 'min_words', field, count: Math.ceil(words / 2) },
    ...(field ? [] : [{ type: 'max_words' as const, count: 2 * words }]),
  ]
}

/** Assertions that this output passes, and that another good answer to the input probably would. */
export function suggestAssertions(output: unknown, input: string): Assertion[] {
  const isObject = typeof output === 'object' && output !== null && !Array.isArray(output)
  if (!isObject) return suggestFor(output, input)

  return Object.entries(output)
    .filter(([field]) => field.length > 0 && field.length <= 200)
    .slice(0, limits.assertionsPerCase)
    .flatMap(([field, value]) => suggestFor(value, input, field))
    .slice(0, limits.assertionsPerCase)
}
