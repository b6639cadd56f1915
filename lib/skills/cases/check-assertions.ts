import type { Assertion, Verdict } from './schema.ts'

export const asText = (value: unknown) =>
  typeof value === 'string' ? value : JSON.stringify(value ?? null)

const folded = (text: string) => text.normalize('NFC').trim().toLowerCase()

/** Of a value with parts, only the words inside count, and not its fields' names. */
export function countWords(value: unknown): number {
  if (value === null || value === undefined) return 0
  if (typeof value !== 'object') return String(value).match(/\S+/g)?.length ?? 0
  return Object.values(value).reduce((total: number, part) => total + countWords(part), 0)
}

function faultOfCount(type: Assertion['type'], wanted: number, found: number, unit: string) {
  const holds = type.startsWith('min') ? found >= wanted : found <= wanted
  return holds ? null : `It has ${found} ${unit}${found === 1 ? '' : 's'}.`
}

function faultOfValue(assertion: Assertion, value: unknown): string | null {
  const text = folded(asText(value))
  switch (assertion.type) {
    case 'contains':
      return text.includes(folded(assertion.text)) ? null : 'It is not there.'
    case 'omits':
      return text.includes(folded(assertion.text)) ? 'It is there.' : null
    case 'equals':
      return text === folded(assertion.text) ? null : 'It is something else.'
    case 'min_words':
    case 'max_words':
      return faultOfCount(assertion.type, assertion.count, countWords(value), 'word')
    case 'min_items':
    case 'max_items':
      if (!Array.isArray(value)) return 'It is not a list.'
      return faultOfCount(assertion.type, assertion.count, value.length, 'item')
  }
}

function faultOf(assertion: Assertion, output: unknown): string | null {
  const { field } = assertion
  if (!field) return faultOfValue(assertion, output)

  const fields = new Map(Object.entries(typeof output === 'object' ? (output ?? {}) : {}))
  if (!fields.has(field)) return `The output has no field ${field}.`
  return faultOfValue(assertion, fields.get(field))
}

/** One verdict for each assertion, in their order. */
export const checkAssertions = (output: unknown, assertions: Assertion[]): Verdict[] =>
  assertions.map((assertion) => {
    const fault = faultOf(assertion, output)
    return { assertion, passed: fault === null, fault }
  })
