import * as z from 'zod'

type JsonSchema = Record<string, unknown>

const Scalar = z.union([z.string(), z.number(), z.boolean(), z.null()])
const absent = z.undefined().optional()

/** The keywords that say what shape a value has. Bounds and patterns are left to our own check. */
const Shape = z.object({
  type: z.string().or(z.array(z.string())).optional(),
  description: z.string().optional(),
  enum: z.array(Scalar).optional(),
  const: Scalar.optional(),
  properties: z.record(z.string(), z.unknown()).optional(),
  required: z.array(z.string()).default([]),
  additionalProperties: z.literal(false).optional(),
  items: z.unknown().optional(),
  anyOf: z.array(z.unknown()).optional(),
  // Without these the shape could rule out every value that is wanted.
  $ref: absent,
  allOf: absent,
  oneOf: absent,
  if: absent,
  prefixItems: absent,
  patternProperties: absent,
})
type Shape = z.infer<typeof Shape>

function toClosedObject({ properties = {}, required }: Shape): JsonSchema | undefined {
  const fields = Object.entries(properties).map(([name, field]) => [name, toPortableSchema(field)])
  const namesAll = required.every((name) => Object.hasOwn(properties, name))
  if (fields.length === 0 || !namesAll || fields.some(([, field]) => !field)) return undefined
  return { properties: Object.fromEntries(fields), required, additionalProperties: false }
}

function contentOf(shape: Shape): JsonSchema | undefined {
  const types = [shape.type ?? []].flat()
  if (shape.anyOf) {
    const anyOf = shape.anyOf.map(toPortableSchema)
    return types.length === 0 && anyOf.every(Boolean) ? { anyOf } : undefined
  }
  if (types.includes('object')) return types.length === 1 ? toClosedObject(shape) : undefined
  if (types.includes('array')) {
    const items = toPortableSchema(shape.items)
    return types.length === 1 && items ? { items } : undefined
  }

  const values = shape.const === undefined ? shape.enum : [shape.const]
  if (types.length > 0) return { enum: values }
  const areWords = values?.every((value) => typeof value === 'string')
  return areWords ? { type: 'string', enum: values } : undefined
}

/**
 * The part of a schema that every provider's structured output takes: closed objects, typed lists
 * and choices. Undefined if the schema leaves the shape open, or needs more to state it.
 */
export function toPortableSchema(schema: unknown): JsonSchema | undefined {
  const shape = Shape.safeParse(schema).data
  const content = shape && contentOf(shape)
  return content && { type: shape.type, description: shape.description, ...content }
}
