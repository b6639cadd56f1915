import { isObject, type JsonObject, objectOf } from '../../json-object.ts'
import { prose } from '../document/prose.ts'
import { resolved, type Spec } from '../document/spec.ts'
import { mergeSchema } from '../input-schema/merge-schema.ts'
import { essenceOf, isConcreteType, isJsonType } from '../media-type.ts'
import type { ApiBody } from '../schema.ts'
import { labelOf, type Operation } from './list-operations.ts'
import { isFile, readForm } from './read-form.ts'
import { swaggerBody } from './swagger-body.ts'

type Body = Omit<ApiBody, 'argument'> & { schema: unknown; isRequired: boolean }

/** Of the media types that an operation takes, the first that fits here is used. */
const preferences = [
  /^application\/json$/,
  /^application\/merge-patch\+json$/,
  /[/+]json$/,
  /^(\*|application)\/\*$/,
  /^application\/x-www-form-urlencoded$/,
  /^multipart\/form-data$/,
  /^text\//,
  /^/,
]

function preferredType(mediaTypes: string[]) {
  const firstOf = (pattern: RegExp) => mediaTypes.find((type) => pattern.test(essenceOf(type)))
  return preferences.map(firstOf).find(Boolean)
}

/** The type to send where the spec gives a range, such as any type at all. */
function concreteType(spec: Spec, written: string, schema: unknown) {
  if (isConcreteType(written)) return written
  if (isFile(spec, schema) || /^(image|audio|video)\//.test(written)) {
    return 'application/octet-stream'
  }
  const isText = written.startsWith('text/') || mergeSchema(spec, schema).keywords.type === 'string'
  return isText ? 'text/plain' : 'application/json'
}

function textSchema(spec: Spec, mediaType: string, media: JsonObject, words: unknown) {
  const { keywords, properties } = mergeSchema(spec, media.schema)
  spec.spend(properties.size)
  const names = [...properties.keys()].slice(0, 40).join(', ')
  const description = [
    `The body as text, sent as ${essenceOf(mediaType)}.`,
    names && `Its fields: ${names}.`,
    prose(words ?? keywords.description, 200),
  ]
  const allOf = keywords.type === 'string' ? [media.schema] : []
  return { allOf, type: 'string', description: description.join(' ') }
}

function readMedia(spec: Spec, mediaType: string, media: JsonObject, description: unknown) {
  const described = (schema: unknown) => ({ allOf: [schema], description, readOnly: false })
  const essence = essenceOf(mediaType)
  const isMultipart = essence === 'multipart/form-data'
  if (isMultipart || essence === 'application/x-www-form-urlencoded') {
    const { schema, fields } = readForm(spec, media, isMultipart)
    return {
      format: isMultipart ? 'multipart' : 'form',
      schema: described(schema),
      fields,
    } as const
  }
  if (isJsonType(mediaType) && !isFile(spec, media.schema)) {
    return { format: 'json', schema: described(media.schema) } as const
  }
  return { format: 'text', schema: textSchema(spec, mediaType, media, description) } as const
}

export function readBody(spec: Spec, operation: Operation, declared: JsonObject[]) {
  const written = operation.fields.requestBody ?? swaggerBody(spec, operation, declared)
  if (!isObject(written)) return undefined
  if (operation.method === 'GET' || operation.method === 'HEAD') {
    spec.warn(`The body of ${labelOf(operation)} is left out, since such a request carries none.`)
    return undefined
  }

  // A body that is described in another file can still be sent.
  const body = resolved(spec, written) ?? { content: { 'application/json': {} } }
  const content = objectOf(body.content)
  spec.spend(Object.keys(content).length * preferences.length)
  const chosen = preferredType(Object.keys(content))
  if (!chosen) return undefined

  const media = objectOf(content[chosen])
  const mediaType = concreteType(spec, chosen.trim(), media.schema)
  const isRequired = body.required === true
  return {
    mediaType,
    isRequired,
    ...readMedia(spec, mediaType, media, body.description),
  } satisfies Body
}
