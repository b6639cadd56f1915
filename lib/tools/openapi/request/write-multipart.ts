import { randomUUID } from 'node:crypto'
import * as z from 'zod'
import { parseInput } from '../../../kernel/index.ts'
import { isConcreteType } from '../media-type.ts'
import type { BodyField } from '../schema.ts'
import { asDocument, isAbsent, toPairs, unescaped } from './styles.ts'

type Part = { name: string; content: string | Buffer; filename?: string; mediaType?: string }

const GivenFile = z.object({
  filename: z.string().optional(),
  text: z.string().default(''),
  base64: z.base64('This is not base64.').optional(),
  mediaType: z.string().refine(isConcreteType, 'Give one such as text/csv.').optional(),
})

export const hasStyle = ({ style, explode, allowReserved }: BodyField) =>
  style !== undefined || explode !== undefined || allowReserved !== undefined

function filePart({ name, mediaType }: BodyField, value: unknown): Part {
  const file = parseInput(GivenFile, typeof value === 'string' ? { text: value } : value)
  return {
    name,
    content: file.base64 ? Buffer.from(file.base64, 'base64') : file.text,
    filename: file.filename || name,
    mediaType: file.mediaType ?? mediaType ?? 'application/octet-stream',
  }
}

function valuePart({ name, mediaType }: BodyField, value: unknown): Part {
  const type = mediaType ?? (typeof value === 'object' ? 'application/json' : undefined)
  // A string for a JSON part is that document already.
  const content = typeof value === 'string' ? value : asDocument(value, type ?? '')
  return { name, content, mediaType: type }
}

/** With no style, a list gives a part for each item, and an object is JSON. */
export function partsOf(field: BodyField, value: unknown): Part[] {
  if (hasStyle(field) && !field.isFile) {
    const pairs = toPairs(field.name, value, { ...field, mediaType: undefined }, unescaped)
    return pairs.map(([name, content]) => ({ name, content }))
  }
  const items = [value].flat().filter((item) => !isAbsent(item))
  return items.map((item) => (field.isFile ? filePart(field, item) : valuePart(field, item)))
}

/** Escapes as browsers do, so that a name cannot end its header. */
const quoted = (name: string) => `"${name.replace(/["\r\n\\]/g, encodeURIComponent)}"`

/** `FormData` cannot give a part a type without making a file of it. */
export function writeMultipart(parts: Part[]) {
  const boundary = `retinue-${randomUUID()}`
  const pieces = parts.flatMap(({ name, content, filename, mediaType }) => [
    `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`,
    filename ? `; filename=${quoted(filename)}` : '',
    mediaType ? `\r\nContent-Type: ${mediaType}` : '',
    '\r\n\r\n',
    content,
    '\r\n',
  ])
  return {
    mediaType: `multipart/form-data; boundary=${boundary}`,
    content: Buffer.concat([...pieces, `--${boundary}--\r\n`].map((piece) => Buffer.from(piece))),
  }
}
