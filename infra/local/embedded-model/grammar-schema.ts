import type { GbnfJsonSchema } from 'node-llama-cpp'
import * as z from 'zod'

const Scalar = z.enum(['string', 'number', 'integer', 'boolean', 'null']).catch('string')
const Value = z.union([z.string(), z.number(), z.boolean(), z.null()])
const Named = z.record(z.string(), z.unknown())

const Schema = z
  .object({
    type: z.unknown(),
    description: z.string(),
    const: Value,
    enum: z.array(Value),
    oneOf: z.array(z.unknown()),
    anyOf: z.array(z.unknown()),
    allOf: z.array(z.unknown()),
    items: z.unknown(),
    properties: Named,
    required: z.array(z.string()),
    $ref: z.string(),
    $defs: Named,
  })
  .partial()
  .catch({})
type Schema = z.infer<typeof Schema>

type Scope = {
  definitions: Map<string, unknown>
  nullForOmitted: boolean
  /** How many more references `allOf` may copy in. It is what ends a cycle. */
  copiesLeft: number
}

/** One schema in place of the parts of `allOf`. */
function flatten(jsonSchema: unknown, scope: Scope): Schema {
  const { allOf = [], $ref, ...own } = Schema.parse(jsonSchema)
  const referred = $ref && scope.copiesLeft-- > 0 ? [scope.definitions.get($ref)] : []
  const parts = [...[...referred, ...allOf].map((part) => flatten(part, scope)), own]
  const fields = parts.flatMap(({ properties = {} }) => Object.entries(properties))
  return {
    ...Object.assign({}, ...parts),
    ...(fields.length > 0 && { properties: Object.fromEntries(fields) }),
    required: parts.flatMap(({ required = [] }) => required),
  }
}

function convertObject({ description, properties, required = [] }: Schema, scope: Scope) {
  if (!properties) return { description, type: 'object', additionalProperties: true } as const
  const fields = Object.entries(properties).map(([name, field]) => {
    const shape = convert(field, scope)
    if (!scope.nullForOmitted || required.includes(name)) return [name, shape]
    return [name, { description: shape.description, oneOf: [{ type: 'null' }, shape] }]
  })
  return { description, type: 'object', properties: Object.fromEntries(fields) } as const
}

function convertType(schema: Schema, type: unknown, scope: Scope): GbnfJsonSchema {
  const { description, items } = schema
  if (Array.isArray(type) && type.length > 0) {
    return { description, oneOf: type.map((each) => convertType(schema, each, scope)) }
  }
  if (type === 'array') return { description, type, items: convert(items, scope) }
  if (type === 'object') return convertObject(schema, scope)
  return { description, type: Scalar.parse(type) }
}

function convert(jsonSchema: unknown, scope: Scope): GbnfJsonSchema {
  const { description, properties, const: only, ...schema } = Schema.parse(jsonSchema)
  const { $ref } = schema
  if ($ref && scope.definitions.has($ref)) return { description, $ref: $ref as `#/$defs/${string}` }
  if (schema.allOf?.length === 1 && !properties) return convert(schema.allOf[0], scope)
  if (schema.allOf) return convert(flatten(jsonSchema, scope), scope)
  if (only !== undefined) return { description, const: only }
  if (schema.enum) return { description, enum: schema.enum }

  const choices = schema.oneOf ?? schema.anyOf
  if (choices && !properties) {
    return { description, oneOf: choices.map((choice) => convert(choice, scope)) }
  }
  const type = schema.type ?? (properties && 'object')
  return convertType({ ...schema, description, properties }, type, scope)
}

/**
 * Arguments and outputs are sampled under a grammar, which knows only a part of JSON Schema, grows
 * with every length limit, and wants every field. Shapes are kept; the reader checks the rest.
 */
export function toGrammarSchema(jsonSchema: unknown, { nullForOmitted = false } = {}) {
  const named = Object.entries(Schema.parse(jsonSchema).$defs ?? {})
  const definitions = new Map(named.map(([name, part]) => [`#/$defs/${name}`, part]))
  const convertWhole = (part: unknown) =>
    convert(part, { definitions, nullForOmitted, copiesLeft: 50 })
  const converted = named.map(([name, part]) => [name, convertWhole(part)])
  const $defs = named.length > 0 && { $defs: Object.fromEntries(converted) }
  return { ...convertWhole(jsonSchema), ...$defs }
}
