import { type JsonObject, listOf, objectOf, textOf } from '../../json-object.ts'
import { prose } from '../document/prose.ts'
import type { Spec } from '../document/spec.ts'
import { type Merged, mergeSchema } from './merge-schema.ts'

/** What a schema says of a value itself, in JSON Schema 2020-12, and what only words can say. */
export type Plain = { keywords: JsonObject; hint: string; fallback?: Scalar; choices: unknown[] }

type Scalar = string | number | boolean | null

const typeNames = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']
const checkedFormats = ['date', 'date-time', 'uuid']
const idleFormats = ['int32', 'int64', 'float', 'double', 'binary', 'password', 'string']
const mostEnumBytes = 2500

const isScalar = (value: unknown): value is Scalar =>
  value === null || typeof value === 'string' || typeof value === 'boolean' || isExact(value)

/** Bounds such as those of int64 say nothing, and JSON numbers cannot hold them. */
const isExact = (value: unknown): value is number =>
  typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER

const isNullable = ({ keywords }: Merged) =>
  keywords.nullable === true || keywords['x-nullable'] === true

function typesOf(merged: Merged): string[] {
  const { type } = merged.keywords
  const written = Array.isArray(type) ? type.slice(0, 10) : [type === 'file' ? 'string' : type]
  const types = typeNames.filter((name) => written.includes(name))
  if (types.length === 0 && merged.properties.size > 0) types.push('object')
  const takesNull = isNullable(merged) || written.includes(null)
  return types.length > 0 && takesNull ? [...new Set([...types, 'null'])] : types
}

function boundsOf({ keywords }: Merged): JsonObject {
  const bounds: JsonObject = {}
  for (const [bound, exclusive] of [
    ['minimum', 'exclusiveMinimum'],
    ['maximum', 'exclusiveMaximum'],
  ] as const) {
    // Before 3.1, "exclusive" is a flag on the bound.
    if (isExact(keywords[bound])) {
      bounds[keywords[exclusive] === true ? exclusive : bound] = keywords[bound]
    }
    if (isExact(keywords[exclusive])) bounds[exclusive] = keywords[exclusive]
  }
  for (const name of ['minLength', 'maxLength', 'minItems', 'maxItems']) {
    const count = keywords[name]
    const least = name.startsWith('min') ? 1 : 0
    if (isExact(count) && Number.isInteger(count) && count >= least) bounds[name] = count
  }
  return bounds
}

/** The values allowed, with their titles where 3.1 lists them as a choice of constants. */
function valuesOf(spec: Spec, { keywords }: Merged) {
  const choices = listOf(keywords.anyOf).map((choice) => mergeSchema(spec, choice).keywords)
  const areConstants = choices.length > 0 && choices.every((choice) => isScalar(choice.const))
  const constants = areConstants ? choices : []
  const listed = 'const' in keywords ? [keywords.const] : listOf(keywords.enum)
  const values = listed.length > 0 ? listed : constants.map((choice) => choice.const)
  spec.spend(choices.length + values.length)

  const allowed = new Set(values)
  const titles = constants
    .filter((choice) => allowed.has(choice.const) && typeof choice.const === 'number')
    .flatMap((choice) => (choice.title ? `${choice.const}: ${prose(choice.title, 40)}` : []))
  return { values: values.every(isScalar) ? values : [], titles, areConstants }
}

/** Unquoted in YAML, the strings "1" and "true" arrive as a number and a boolean. */
function fitted(values: Scalar[], types: string[]): Scalar[] {
  const kinds = types.filter((type) => type !== 'null').join()
  if (kinds === 'string') return values.map((value) => (value === null ? null : String(value)))
  const fits = (value: Scalar) =>
    value === null || kinds.replace('integer', 'number').includes(typeof value)
  return kinds === '' || values.every(fits) ? values : []
}

function formatHint({ keywords }: Merged) {
  const format = textOf(keywords.format)
  if (format === 'byte' || keywords.contentEncoding === 'base64') return 'In base64.'
  const isKnown = [...checkedFormats, ...idleFormats, ''].includes(format)
  return isKnown ? '' : `Format: ${prose(format, 40)}.`
}

/** Only the discriminator may know the values that tell the choices apart. */
function kindHint(spec: Spec, { keywords }: Merged) {
  const { propertyName, mapping } = objectOf(keywords.discriminator)
  const kinds = Object.keys(objectOf(mapping))
  spec.spend(kinds.length)
  if (kinds.length === 0) return ''
  return prose(`${textOf(propertyName)} is one of: ${kinds.slice(0, 50).join(', ')}.`, 300)
}

function defaultOf({ keywords }: Merged, types: string[]) {
  const value = keywords.default
  if (!isScalar(value) || value === null || value === '') return undefined
  return String(value).length <= 100 ? fitted([value], types)[0] : undefined
}

/** A list that there is no room to describe still says what kind of thing it holds. */
function itemTypeOf(spec: Spec, { keywords }: Merged): JsonObject {
  const [type, other] = keywords.prefixItems ? [] : typesOf(mergeSchema(spec, keywords.items))
  return type && !other && type !== 'array' ? { type } : {}
}

export function plainKeywords(spec: Spec, merged: Merged): Plain {
  const types = typesOf(merged)
  const { values: written, titles, areConstants } = valuesOf(spec, merged)
  const values = fitted(written, types)
  const keywords: JsonObject = types.length > 0 ? { type: types[1] ? types : types[0] } : {}
  const hints = [prose(titles.join(', '), 600), formatHint(merged), kindHint(spec, merged)]

  const sizeBytes = values.reduce<number>((sum, value) => sum + String(value).length + 3, 0)
  if (sizeBytes > mostEnumBytes) {
    hints.push(
      `One of ${values.length} values, such as ${prose(values.slice(0, 5).join(', '), 99)}.`,
    )
  } else if (values.length > 0) {
    keywords.enum = [...new Set(isNullable(merged) ? [...values, null] : values)]
  }

  // Some providers refuse an array with no `items`.
  if (types.includes('array')) keywords.items = itemTypeOf(spec, merged)

  const { format, pattern } = merged.keywords
  if (checkedFormats.includes(textOf(format))) keywords.format = format
  // The model reads a pattern. We run none, since a careless one can stall the process.
  if (typeof pattern === 'string' && pattern.length <= 100) hints.push(`Pattern: ${pattern}`)

  const choices = areConstants ? [] : listOf(merged.keywords.anyOf)
  return {
    keywords: { ...keywords, ...boundsOf(merged) },
    fallback: defaultOf(merged, types),
    hint: hints.filter(Boolean).join(' '),
    choices: choices.length > 0 && isNullable(merged) ? [...choices, { type: 'null' }] : choices,
  }
}
