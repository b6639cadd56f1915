import type { JsonObject } from '../../json-object.ts'

/** One schema, however many places use it. Shapes may form cycles. */
export type Shape = {
  /** The spec's name for it. */
  name?: string
  keywords: JsonObject
  uses: number
  /** Absent from a shape that has none, or that there was no room to describe. */
  parts?: Part[]
}

/** A place where a shape is used, with what is said of it there. */
export type Part = {
  role: 'property' | 'items' | 'additionalProperties' | 'choice'
  name?: string
  isRequired?: boolean
  notes: JsonObject
  shape: Shape
}

export const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value))

/** A reference to it would be about as long as it is. */
export const isBrief = (keywords: JsonObject) => bytesOf(keywords) <= 120
