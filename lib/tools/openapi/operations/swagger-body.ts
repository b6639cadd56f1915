import { type JsonObject, listOf, textOf } from '../../json-object.ts'
import type { Spec } from '../document/spec.ts'
import { essenceOf } from '../media-type.ts'
import type { Operation } from './list-operations.ts'
import { readCollectionFormat } from './read-encoding.ts'
import { schemaOfParameter } from './read-parameters.ts'

const urlEncoded = 'application/x-www-form-urlencoded'
const multipart = 'multipart/form-data'

function formBody(fields: JsonObject[], consumes: string[]): JsonObject {
  const essences = consumes.map(essenceOf)
  const isMultipart =
    fields.some(({ type }) => type === 'file') ||
    (essences.includes(multipart) && !essences.includes(urlEncoded))
  const byName = (read: (field: JsonObject) => unknown) =>
    Object.fromEntries(fields.map((field) => [textOf(field.name), read(field)]))

  const required = fields.filter((field) => field.required === true).map(({ name }) => textOf(name))
  const properties = byName((field) => schemaOfParameter(field))
  const schema = { type: 'object', properties, required, additionalProperties: false }
  const media = { schema, encoding: byName(readCollectionFormat) }
  return {
    required: required.length > 0,
    content: { [isMultipart ? multipart : urlEncoded]: media },
  }
}

/** The `body` or `formData` parameters of 2.0, as the request body of OpenAPI 3. */
export function swaggerBody(spec: Spec, { fields }: Operation, declared: JsonObject[]) {
  const consumes = listOf(fields.consumes ?? spec.root.consumes).map(textOf)
  spec.spend(consumes.length)

  const body = declared.findLast((parameter) => parameter.in === 'body')
  if (body) {
    const mediaTypes = consumes.length > 0 ? consumes : ['*/*']
    const content = Object.fromEntries(mediaTypes.map((type) => [type, { schema: body.schema }]))
    return { required: body.required, description: body.description, content }
  }
  const formFields = declared.filter((parameter) => parameter.in === 'formData')
  return formFields.length > 0 ? formBody(formFields, consumes) : undefined
}
