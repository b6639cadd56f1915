import { objectOf } from '../../json-object.ts'
import type { ApiBody, BodyField } from '../schema.ts'
import { asText, escapeAll, isAbsent, joinPairs, type Pair, toPairs } from './styles.ts'
import { hasStyle, partsOf, writeMultipart } from './write-multipart.ts'

function fieldsOf({ fields = [] }: ApiBody, value: unknown): [BodyField, unknown][] {
  const fieldByName = new Map(fields.map((field) => [field.name, field]))
  return Object.entries(objectOf(value))
    .filter(([, member]) => !isAbsent(member))
    .map(([name, member]) => [fieldByName.get(name) ?? { name }, member])
}

function formPairs(field: BodyField, value: unknown): Pair[] {
  if (!hasStyle(field)) {
    return partsOf(field, value).map(({ content }) => [
      escapeAll(field.name),
      escapeAll(String(content)),
    ])
  }
  return toPairs(field.name, value, { ...field, mediaType: undefined }, escapeAll)
}

export function writeBody(body: ApiBody, value: unknown) {
  const as = (text: string) => ({ mediaType: body.mediaType, content: Buffer.from(text) })
  switch (body.format) {
    case 'json':
      return as(JSON.stringify(value))
    case 'text':
      return as(asText(value))
    case 'form': {
      const pairs = fieldsOf(body, value).flatMap((entry) => formPairs(...entry))
      return as(joinPairs(pairs, '&'))
    }
    case 'multipart':
      return writeMultipart(fieldsOf(body, value).flatMap((entry) => partsOf(...entry)))
  }
}
