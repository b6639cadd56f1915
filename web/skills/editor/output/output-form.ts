import type { FieldError } from '../../../../lib/kernel/index.ts'
import { Output } from '../../../../lib/skills/schema.ts'
import { blankShape, readShape, type Shape, writeShape } from './shape.ts'

/** Both shapes are held, so that trying another type of output loses no fields. */
export type OutputForm = {
  type: Output['type']
  description: string
  /** Of a structured output. */
  record: Shape
  /** Of a list. */
  list: Shape
}

function readList(schema: Output['schema']): Shape {
  if (!schema) return blankShape('other')
  if (schema.type === 'array') return readShape(schema)
  // An item's references point at the item, so it cannot be moved into an array's schema.
  const hasReferences = JSON.stringify(schema).includes('"$ref"')
  const shape = readShape({ type: 'array', items: schema })
  const isShown = shape.type !== 'other' && !hasReferences
  return isShown ? shape : { ...blankShape('other'), saved: schema }
}

function readRecord(schema: Output['schema']): Shape {
  if (!schema) return blankShape('object')
  const shape = readShape({ type: 'object', ...schema })
  return shape.type === 'object' ? shape : { ...blankShape('other'), saved: schema }
}

export const outputFormOf = ({ type, description = '', schema }: Output): OutputForm => ({
  type,
  description,
  record: readRecord(type === 'structured' ? schema : undefined),
  list: type === 'list' ? readList(schema) : blankShape('string', true),
})

/** The shape that the chosen type uses, if it has one. */
export function shapeOf({ type, record, list }: OutputForm): Shape | undefined {
  if (type === 'structured') return record
  return type === 'list' ? list : undefined
}

/** An output that was not edited is saved to the letter, so that no version differs by accident. */
export function outputOf(form: OutputForm, saved: Output): Output {
  const shape = shapeOf(form)
  const isAsSaved =
    form.type === saved.type &&
    JSON.stringify(shape) === JSON.stringify(shapeOf(outputFormOf(saved)))
  const schema = isAsSaved ? saved.schema : Output.shape.schema.parse(shape && writeShape(shape))
  return { type: form.type, schema, description: form.description.trim() || undefined }
}

/** The server cannot find these: in a schema, the second of two equal names replaces the first. */
export function* shapeFaults(shape: Shape, path: string): Generator<FieldError> {
  if (shape.type === 'choice' && !shape.choices.some((line) => line.trim())) {
    yield { field: `${path}.choices`, message: 'List the values to choose from.' }
  }
  if (shape.type !== 'object') return
  for (const [index, { name, shape: inner }] of shape.fields.entries()) {
    const field = `${path}.${index}.name`
    if (!name.trim()) yield { field, message: 'Name the field, or remove it.' }
    else if (shape.fields.findIndex((other) => other.name === name) < index) {
      yield { field, message: 'Two fields have this name.' }
    }
    yield* shapeFaults(inner, `${path}.${index}`)
  }
}
