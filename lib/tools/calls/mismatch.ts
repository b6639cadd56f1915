import type { OutputUnit } from '@cfworker/json-schema'
import type { FieldError } from '../../kernel/index.ts'

const mostFaultChars = 400

const typeWords: Record<string, string> = {
  string: 'a text in quotes',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
}

export const pathOf = ({ instanceLocation }: OutputUnit) =>
  instanceLocation
    .split('/')
    .slice(1)
    .map((step) => decodeURI(step).replaceAll('~1', '/').replaceAll('~0', '~'))

/** Of a `type` mismatch. The validator gives them in its sentence alone. */
export function typesOf({ error }: OutputUnit) {
  const [given = '', ...wanted] = error.match(/(?<=")[a-z]+(?=")/g) ?? []
  return { given, wanted }
}

function describeType(mismatch: OutputUnit): string {
  const { given, wanted } = typesOf(mismatch)
  const inWords = (type: string) => typeWords[type] ?? type
  const isFraction = given === 'number' && wanted.includes('integer')
  return `Give ${wanted.map(inWords).join(' or ')}, not ${isFraction ? 'a fraction' : inWords(given)}.`
}

function describe(mismatch: OutputUnit): string {
  const { keyword, error } = mismatch
  switch (keyword) {
    case 'type':
      return describeType(mismatch)
    case 'required':
      return 'This is required.'
    case 'false':
      return 'There is no such argument. Leave it out.'
    case 'enum':
    case 'const':
      return error.replace('Instance does not match', 'Give').replace('any of', 'one of')
    case 'anyOf':
    case 'oneOf':
      return 'It must fit one of its alternatives, and mix none of them.'
    default:
      return error.replace(/^Instance/, 'It')
  }
}

/** What to mend and where, for a model or for the try-it form. */
export function faultOf(mismatch: OutputUnit): FieldError {
  const missing = mismatch.keyword === 'required' ? /"(.*)"/s.exec(mismatch.error)?.[1] : undefined
  return {
    field: pathOf(mismatch)
      .concat(missing ?? [])
      .join('.')
      .slice(0, mostFaultChars),
    message: describe(mismatch).slice(0, mostFaultChars),
  }
}
