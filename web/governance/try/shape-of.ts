import {
  asList,
  asSchema,
  asText,
  flattenSchema,
  nameOfReference,
  type Schema,
} from './flatten-schema.ts'

export type Property = { name: string; schema: unknown; isRequired: boolean }
type Variant = { label: string; schema: unknown }

type Kind =
  | { kind: 'text' }
  | { kind: 'number'; isWhole: boolean }
  | { kind: 'choice'; options: { label: string; value: unknown }[] }
  | { kind: 'list'; item: unknown }
  /** `others` is the schema of values under names of one's own, where those are expected. */
  | { kind: 'object'; properties: Property[]; others?: unknown }
  | { kind: 'union'; variants: Variant[] }

/** What kind of field a schema needs. It goes one level deep, so recursion costs nothing. */
export type Shape = Kind & { schema: Schema; isNullable: boolean }

const typeLabels = new Map([
  ['string', 'Text'],
  ['integer', 'Whole number'],
  ['number', 'Number'],
  ['boolean', 'Yes or no'],
  ['array', 'List'],
  ['object', 'Fields'],
])
const anyType = ['string', 'number', 'boolean', 'array', 'object']
const yesOrNo = [
  { label: 'Yes', value: true },
  { label: 'No', value: false },
]
/** A union may be its own only variant. */
const mostUnwrapped = 8

const show = (value: unknown) => asText(value) || JSON.stringify(value)

function valuesOf(schema: Schema): unknown[] | undefined {
  if ('const' in schema) return [schema.const]
  return Array.isArray(schema.enum) ? schema.enum : undefined
}

function typesOf(schema: Schema): unknown[] {
  if (schema.type) return [schema.type].flat()
  if (schema.properties || schema.additionalProperties) return ['object']
  return schema.items ? ['array'] : anyType
}

function objectOf(schema: Schema): Kind {
  const required = new Set(asList(schema.required).map(String))
  const declared = new Map(Object.entries(asSchema(schema.properties)))
  const properties = [...new Set([...declared.keys(), ...required])]
    .map((name) => ({ name, schema: declared.get(name), isRequired: required.has(name) }))
    .filter((property) => property.schema !== false)
  const [patterned] = Object.values(asSchema(schema.patternProperties))
  const isFreeForm = !schema.properties && schema.additionalProperties !== false
  const others = patterned ?? (schema.additionalProperties || (isFreeForm ? {} : undefined))
  return { kind: 'object', properties, others }
}

/** The field by which a variant says what it is, as in `type: card`. */
function tagOf({ properties }: Schema, root: Schema) {
  const tags = Object.entries(asSchema(properties)).flatMap(([name, schema]) => {
    const values = valuesOf(flattenSchema(schema, root)) ?? []
    const isTag = values.length === 1 || (values.length > 1 && ['type', 'kind'].includes(name))
    return isTag ? `${name}: ${values.slice(0, 3).map(show).join(', ')}` : []
  })
  return tags[0]
}

function labelOf(variant: unknown, flat: Schema, root: Schema) {
  const named = asText(flat.title) ?? nameOfReference(variant) ?? tagOf(flat, root)
  if (named) return named
  const fields = flat.required ? asList(flat.required) : Object.keys(asSchema(flat.properties))
  if (fields.length > 0) return `With ${fields.slice(0, 3).join(', ')}`
  return valuesOf(flat)?.slice(0, 3).map(show).join(', ') ?? typeLabels.get(String(flat.type))
}

function shapeOfUnion(schema: Schema, root: Schema, depth: number): Shape {
  const { oneOf, anyOf, ...shared } = schema
  const all = asList(oneOf ?? anyOf).map((own) => ({ own, flat: flattenSchema(own, root) }))
  const some = all.filter(({ flat }) => flat.type !== 'null')
  const isNullable = some.length < all.length || typesOf(schema).includes('null')

  const [only] = some
  if (some.length <= 1) {
    const shape = shapeOf({ allOf: [only?.own], ...shared }, root, depth + 1)
    return { ...shape, isNullable: isNullable || shape.isNullable }
  }
  if (some.every(({ flat }) => 'const' in flat)) {
    const options = some.map(({ flat }) => ({
      label: flat.title ? `${flat.title} (${show(flat.const)})` : show(flat.const),
      value: flat.const,
    }))
    return { kind: 'choice', options, schema, isNullable }
  }
  const { description: _, ...constraints } = shared
  const variants = some.map(({ own, flat }, index) => ({
    label: labelOf(own, flat, root) ?? `Option ${index + 1}`,
    schema: { allOf: [constraints, own] },
  }))
  return { kind: 'union', variants, schema, isNullable }
}

function kindOf(schema: Schema, types: unknown[]): Kind {
  if (types.length > 1) {
    const variants = types.map((type) => ({
      label: typeLabels.get(String(type)) ?? String(type),
      schema: { ...schema, description: undefined, type },
    }))
    return { kind: 'union', variants }
  }
  const [type] = types
  if (type === 'object') return objectOf(schema)
  if (type === 'array') return { kind: 'list', item: schema.items }
  if (type === 'boolean') return { kind: 'choice', options: yesOrNo }
  if (type === 'integer' || type === 'number') return { kind: 'number', isWhole: type !== 'number' }
  return type ? { kind: 'text' } : { kind: 'choice', options: [{ label: 'null', value: null }] }
}

export function shapeOf(unresolved: unknown, root: Schema, depth = 0): Shape {
  const schema = flattenSchema(unresolved, root)
  const values = valuesOf(schema)
  if (values) {
    const options = values.map((value) => ({ label: show(value), value }))
    return { kind: 'choice', options, schema, isNullable: false }
  }
  const isUnion = asList(schema.oneOf ?? schema.anyOf).length > 0
  if (isUnion && depth < mostUnwrapped) return shapeOfUnion(schema, root, depth)

  const types = typesOf(schema)
  const others = types.filter((type) => type !== 'null')
  return { ...kindOf(schema, others), schema, isNullable: others.length < types.length }
}

/** A few words for what a field takes. */
export function describeShape(shape: Shape): string {
  if (shape.kind === 'union') return shape.schema.oneOf || shape.schema.anyOf ? 'One of' : 'Any'
  if (shape.kind === 'choice') return shape.options === yesOrNo ? 'Yes or no' : 'Choice'
  if (shape.kind === 'number') return shape.isWhole ? 'Whole number' : 'Number'
  return { text: 'Text', list: 'List', object: 'Fields' }[shape.kind]
}
