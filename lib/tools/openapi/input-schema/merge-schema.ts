import { isObject, type JsonObject, listOf, objectOf } from '../../json-object.ts'
import { lookUp, type Spec } from '../document/spec.ts'

/** A schema of the spec with its `$ref` and `allOf` folded in. Its parts are still the spec's own. */
export type Merged = {
  keywords: JsonObject
  properties: Map<string, unknown>
  required: Set<string>
}

const deepestMerge = 32

const keptKeywords = [
  ...['type', 'nullable', 'x-nullable', 'enum', 'const', 'format', 'pattern', 'readOnly'],
  ...['title', 'description', 'default', 'deprecated', 'contentEncoding', 'contentMediaType'],
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'minLength', 'maxLength'],
  ...['items', 'prefixItems', 'minItems', 'maxItems', 'additionalProperties', 'patternProperties'],
  'discriminator',
]
const structuralKeywords = ['$ref', 'allOf', 'oneOf', 'anyOf', 'properties', 'required']
const annotations = ['title', 'description', 'default', 'deprecated', 'readOnly']
const constraints = [...keptKeywords, ...structuralKeywords].filter(
  (keyword) => ![...annotations, '$ref', 'allOf'].includes(keyword),
)

const mergedBySchema = new WeakMap<JsonObject, Merged>()

const membersOf = (spec: Spec, { $ref, allOf }: JsonObject) => [
  ...(typeof $ref === 'string' ? [lookUp(spec, $ref)] : []),
  ...listOf(allOf),
]

function absorb(spec: Spec, whole: Merged, part: Merged) {
  spec.spend(1 + part.properties.size + part.required.size)
  Object.assign(whole.keywords, part.keywords)
  for (const name of part.required) whole.required.add(name)
  for (const [name, schema] of part.properties) {
    const earlier = whole.properties.get(name) ?? schema
    whole.properties.set(name, earlier === schema ? schema : { allOf: [earlier, schema] })
  }
}

function ownPart(schema: JsonObject): Merged {
  const kept = keptKeywords.filter((keyword) => schema[keyword] !== undefined)
  const keywords = Object.fromEntries(kept.map((keyword) => [keyword, schema[keyword]]))
  // Specs often have choices that overlap, and a trimmed choice overlaps with every other.
  const choices = schema.oneOf ?? schema.anyOf
  if (choices) keywords.anyOf = choices
  return {
    keywords,
    properties: new Map(Object.entries(objectOf(schema.properties))),
    required: new Set(listOf(schema.required).filter((name) => typeof name === 'string')),
  }
}

/** Where members disagree the last one counts, so the result never refuses what the spec allows. */
export function mergeSchema(spec: Spec, schema: unknown, depth = 0): Merged {
  const known = isObject(schema) && mergedBySchema.get(schema)
  if (known) return known
  const whole: Merged = { keywords: {}, properties: new Map(), required: new Set() }
  if (!isObject(schema) || depth > deepestMerge) return whole

  // Kept before it is filled, so that a schema which includes itself comes to an end.
  mergedBySchema.set(schema, whole)
  const parts = membersOf(spec, schema).map((member) => mergeSchema(spec, member, depth + 1))
  for (const part of [...parts, ownPart(schema)]) if (part !== whole) absorb(spec, whole, part)

  // A closed member is meant to be closed to strangers, not to the other members' properties.
  const isClosed = whole.keywords.additionalProperties === false
  if (isClosed && whole.keywords.anyOf) delete whole.keywords.additionalProperties
  return whole
}

/** The schema that this one only stands for or annotates, and the name that the spec gives it. */
export function originOf(spec: Spec, start: unknown): { schema: unknown; name?: string } {
  let schema = start
  let name: string | undefined
  for (let hops = 0; hops < deepestMerge && isObject(schema); hops++) {
    const wrapper = schema
    if (constraints.some((keyword) => wrapper[keyword] !== undefined)) break
    if (listOf(wrapper.allOf).length + Number('$ref' in wrapper) !== 1) break
    if (typeof wrapper.$ref === 'string') name = wrapper.$ref.split('/').at(-1)
    schema = membersOf(spec, wrapper)[0]
  }
  return { schema, name }
}
