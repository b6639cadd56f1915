import { limits } from '../../../kernel/index.ts'
import type { ToolArguments } from '../../context.ts'
import type { ArgumentExcerpt } from './schema.ts'

type Field = ArgumentExcerpt['fields'][number]

const mostFields = 40
const mostValueChars = 200

function* fieldsOf(value: unknown, path: string, isInList: boolean): Generator<Field> {
  if (Array.isArray(value)) {
    for (const item of value) yield* fieldsOf(item, path, true)
  } else if (value && typeof value === 'object') {
    for (const [name, inner] of Object.entries(value)) {
      yield* fieldsOf(inner, path ? `${path}.${name}` : name, isInList)
    }
  } else {
    yield { path, value: String(value), isInList }
  }
}

/** Never ends in half a character. */
export const shortened = (text: string, mostChars: number) =>
  text.length > mostChars ? `${text.slice(0, mostChars).replace(/\p{Surrogate}$/u, '')}…` : text

/** Each value under the path that a condition would name. A long one cannot crowd the rest out. */
export function excerptArguments(args: ToolArguments): ArgumentExcerpt {
  const excerpt: ArgumentExcerpt = { fields: [], isCut: false }
  let chars = 0
  for (const field of fieldsOf(args, '', false)) {
    const value = shortened(field.value, mostValueChars)
    chars += field.path.length + value.length
    if (chars > limits.decisionExcerptChars || excerpt.fields.length === mostFields) {
      return { ...excerpt, isCut: true }
    }
    excerpt.fields.push({ ...field, value })
    excerpt.isCut ||= value !== field.value
  }
  return excerpt
}
