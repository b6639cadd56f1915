import { type JsonObject, objectOf, ownValue, textOf } from '../../json-object.ts'
import { prose } from '../document/prose.ts'
import type { Spec } from '../document/spec.ts'
import { mergeSchema } from '../input-schema/merge-schema.ts'
import { isConcreteType } from '../media-type.ts'
import type { BodyField } from '../schema.ts'
import { readEncoding } from './read-encoding.ts'

const fileSchema = {
  type: ['string', 'object'],
  properties: {
    filename: { type: 'string' },
    text: { type: 'string' },
    base64: { type: 'string', description: 'In place of text, for other bytes.' },
    mediaType: { type: 'string' },
  },
  additionalProperties: false,
}

export function isFile(spec: Spec, schema: unknown) {
  const { type, format, contentMediaType, contentEncoding } = mergeSchema(spec, schema).keywords
  if (type === 'file' || format === 'binary' || contentEncoding === 'binary') return true
  return Boolean(contentMediaType) && !contentEncoding
}

/** What a model gives for a field that takes a file or several, if this is one. */
function asFiles(spec: Spec, schema: unknown) {
  const { items, description: written } = mergeSchema(spec, schema).keywords
  const description = `A file: its text, or an object. ${prose(written, 200)}`
  if (isFile(spec, schema)) return { allOf: [fileSchema], description }
  return isFile(spec, items) ? { type: 'array', items: fileSchema, description } : undefined
}

/** The schema of a form, and how those of its fields are written that need more than the default. */
export function readForm(spec: Spec, media: JsonObject, isMultipart: boolean) {
  const { keywords, properties, required } = mergeSchema(spec, media.schema)
  const encodings = objectOf(media.encoding)
  const names = new Set([...properties.keys(), ...Object.keys(encodings)])
  spec.spend(names.size * 10)

  const fields: BodyField[] = []
  const withFiles = new Map(properties)
  for (const name of names) {
    const encoding = objectOf(ownValue(encodings, name))
    const mediaType = textOf(encoding.contentType).split(/ ?, ?/).find(isConcreteType)
    const files = isMultipart ? asFiles(spec, properties.get(name)) : undefined
    if (files) withFiles.set(name, files)
    const field = {
      ...readEncoding(encoding),
      ...(mediaType && { mediaType }),
      ...(files && { isFile: true }),
    }
    if (Object.keys(field).length > 0) fields.push({ name, ...field })
  }

  const own = { properties: Object.fromEntries(withFiles), required: [...required] }
  return { schema: { ...keywords, ...own, type: 'object' }, fields }
}
