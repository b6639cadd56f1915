import { isObject } from '../../json-object.ts'
import { isJsonType } from '../media-type.ts'
import type { Encoding, Style } from '../schema.ts'

/** Percent-encodes a name or a value, or leaves it, as its place needs. */
export type Escape = (text: string) => string

export type Pair = [name: string, value: string]

export const unescaped: Escape = (text) => text

/** Leaves only the characters that RFC 3986 calls unreserved. */
export const escapeAll: Escape = (text) =>
  // The round trip mends half a character, at which the encoder would throw.
  encodeURIComponent(Buffer.from(text).toString()).replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  )

/** `allowReserved`. `#`, `&` and `+` are still escaped, or a value could add a parameter. */
const escapeUnreserved: Escape = (text) =>
  text.replace(/%(?![\da-f]{2})|[^%:/?@!$'()*,;=]+/gi, escapeAll)

export const isAbsent = (value: unknown) => value === undefined || value === null

/** No style says how to write what is nested deeper, and JSON is what servers then expect. */
export const asText = (value: unknown) =>
  typeof value === 'string' ? value : JSON.stringify(value)

export const asDocument = (value: unknown, mediaType: string) =>
  isJsonType(mediaType) ? JSON.stringify(value) : asText(value)

const delimiters: Partial<Record<Style, string>> = {
  spaceDelimited: ' ',
  pipeDelimited: '|',
  tabDelimited: '\t',
}

function delimiterOf({ style = 'form' }: Encoding, encode: Escape) {
  const delimiter = delimiters[style]
  return delimiter ? encode(delimiter) : ','
}

function membersOf(value: object, encode: Escape): Pair[] {
  return Object.entries(value)
    .filter(([, member]) => !isAbsent(member))
    .map(([key, member]) => [encode(key), encode(asText(member))])
}

/** A list's items, an object's keys and values in turn, or the one value. */
function itemsOf(value: unknown, encode: Escape): string[] {
  if (isObject(value)) return membersOf(value, encode).flat()
  if (Array.isArray(value)) return membersOf(value, encode).map(([, item]) => item)
  return [encode(asText(value))]
}

function deepPairs(name: string, value: unknown, encode: Escape): Pair[] {
  if (isAbsent(value)) return []
  if (typeof value !== 'object') return [[encode(name), encode(asText(value))]]
  return Object.entries(value).flatMap(([key, inner]) =>
    deepPairs(`${name}[${key}]`, inner, encode),
  )
}

/** A value as the pairs of a query, a cookie or a form. */
export function toPairs(name: string, value: unknown, encoding: Encoding, encode: Escape): Pair[] {
  const { style = 'form', explode = style === 'form', mediaType } = encoding
  if (mediaType) return [[encode(name), encode(asDocument(value, mediaType))]]
  if (style === 'deepObject') return deepPairs(name, value, encode)

  const encodeValue = encoding.allowReserved && encode === escapeAll ? escapeUnreserved : encode
  if (explode && isObject(value)) {
    return membersOf(value, unescaped).map(([key, member]) => [encode(key), encodeValue(member)])
  }
  const items = itemsOf(value, encodeValue)
  if (explode || items.length === 0) return items.map((item) => [encode(name), item])
  return [[encode(name), items.join(delimiterOf(encoding, encode))]]
}

/** A value as the text of a path segment or a header. */
export function toText(name: string, value: unknown, encoding: Encoding, encode: Escape): string {
  const { style = 'simple', explode = false, mediaType } = encoding
  if (mediaType) return encode(asDocument(value, mediaType))
  if (style === 'matrix') {
    return toPairs(name, value, { explode }, encode)
      .map(([key, item]) => (item ? `;${key}=${item}` : `;${key}`))
      .join('')
  }

  const items =
    explode && isObject(value)
      ? membersOf(value, encode).map((member) => member.join('='))
      : itemsOf(value, encode)
  if (style === 'label') return `.${items.join(explode ? '.' : ',')}`
  return items.join(delimiterOf(encoding, encode))
}

export const joinPairs = (pairs: Pair[], separator: string) =>
  pairs.map((pair) => pair.join('=')).join(separator)
