import type { Output } from '../../../lib/skills/schema.ts'

type Schema = NonNullable<Output['schema']>

const schemaByType = {
  string: { type: 'string' },
  number: { type: 'number' },
  integer: { type: 'integer' },
  boolean: { type: 'boolean' },
  list: { type: 'array', items: { type: 'string' } },
}

/** One property of a structured output, as a row of the form. */
export type OutputField = {
  name: string
  type: keyof typeof schemaByType
  description: string
  required: boolean
}

const isObject = (value: unknown): value is Schema =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

function isSame(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b)) return a === b
  const names = Object.keys(a)
  return names.length === Object.keys(b).length && names.every((name) => isSame(a[name], b[name]))
}

function fieldOf(name: string, property: unknown, required: unknown[]): OutputField | undefined {
  if (!isObject(property)) return undefined
  const { description = '', ...shape } = property
  const types = Object.keys(schemaByType) as OutputField['type'][]
  const type = types.find((type) => isSame(schemaByType[type], shape))
  if (!type || typeof description !== 'string') return undefined
  return { name, type, description, required: required.includes(name) }
}

/** A schema's properties as rows, or nothing if rows would lose part of what it says. */
export function fieldsOf(schema: Schema = {}): OutputField[] | undefined {
  const { properties = {}, required = [] } = schema
  if (!isObject(properties) || !Array.isArray(required)) return undefined
  if (!required.every((name) => Object.hasOwn(properties, name))) return undefined

  const fields = Object.entries(properties).map(([name, property]) =>
    fieldOf(name, property, required),
  )
  return fields.every((field) => field !== undefined) ? fields : undefined
}

/** Whatever else the earlier schema said, such as `additionalProperties`, is kept. */
export function schemaOf(fields: OutputField[], earlier: Schema = {}): Schema {
  const properties = fields.map(({ name, type, description }) => [
    name,
    { ...schemaByType[type], ...(description && { description }) },
  ])
  return {
    ...earlier,
    type: 'object',
    properties: Object.fromEntries(properties),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
  }
}
