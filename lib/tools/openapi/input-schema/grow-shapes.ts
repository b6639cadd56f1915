import { prose } from '../document/prose.ts'
import type { Spec } from '../document/spec.ts'
import { type JsonObject, objectOf } from '../json-object.ts'
import { mergeSchema, originOf } from './merge-schema.ts'
import { outlineOf, type SourcePart } from './outline-of.ts'
import { isScalar } from './plain-keywords.ts'
import { bytesOf, isBrief, type Part, type Shape } from './shape.ts'

/** How long a description may be: of an argument, of a field of one, and of anything deeper. */
export type Wordiness = readonly [number, number, number]

type Place = { shape: Shape; schema: unknown; level: number; nesting: number }

const deepestNesting = 16
const referenceBytes = 60

function notesOn(spec: Spec, { schema, role }: SourcePart, mostChars: number): JsonObject {
  if (mostChars === 0) return {}
  const { keywords } = mergeSchema(spec, schema)
  // A list's items are described by the list, unless they have words of their own.
  const written = role === 'items' ? objectOf(schema).description : keywords.description
  const words = [
    keywords.deprecated === true ? 'Deprecated.' : '',
    prose(written, mostChars),
    outlineOf(spec, schema).hint,
  ]
  const description = words.filter(Boolean).join(' ')
  const fallback = keywords.default
  const isWorthSaying = isScalar(fallback) && fallback !== '' && String(fallback).length <= 100
  return { ...(description && { description }), ...(isWorthSaying && { default: fallback }) }
}

/**
 * Describes the arguments from the top down until the bytes are spent, what is required first.
 * A shape that is not reached keeps only its type, so it takes any content. `wholeLevels` counts
 * the levels of fields that lack nothing.
 */
export function growShapes(spec: Spec, root: JsonObject, mostBytes: number, wordiness: Wordiness) {
  const shapes = new Map<unknown, Shape>()
  const top: Shape = { keywords: { type: 'object' }, uses: 1 }
  const placesByRank: Place[][] = [[{ shape: top, schema: root, level: 0, nesting: 0 }]]
  let room = mostBytes
  let wholeLevels = Number.POSITIVE_INFINITY

  /** The parts of a shape as they would be written, unless they do not fit. */
  function quote({ shape, schema, level }: Place) {
    const parts = []
    let bytes = referenceBytes
    for (const source of outlineOf(spec, schema).parts) {
      spec.spend(1)
      const depth = source.role === 'property' ? level : Math.max(level - 1, 0)
      const notes = notesOn(spec, source, wordiness[depth] ?? wordiness[2])
      const origin = originOf(spec, source.schema)
      const { keywords, parts: inner } = outlineOf(spec, origin.schema)
      const isShared = shapes.has(origin.schema) && (inner.length > 0 || !isBrief(keywords))
      bytes += isShared ? referenceBytes : bytesOf(keywords)
      bytes += bytesOf(notes) + bytesOf(source.name ?? '') * (source.isRequired ? 2 : 1)
      // The arguments themselves are always there.
      if (bytes > room && shape !== top) return undefined
      parts.push({ source, notes, origin, keywords })
    }
    return { parts, bytes }
  }

  function grow(place: Place, rank: number) {
    const { parts: sources, isClosed } = outlineOf(spec, place.schema)
    if (sources.length === 0) return
    const quoted = place.nesting <= deepestNesting ? quote(place) : undefined
    if (!quoted) {
      wholeLevels = Math.min(wholeLevels, place.level)
      return
    }
    room -= quoted.bytes
    if (isClosed) place.shape.keywords = { ...place.shape.keywords, additionalProperties: false }

    place.shape.parts = quoted.parts.map(({ source, notes, origin, keywords }): Part => {
      const shape = shapes.get(origin.schema) ?? { name: origin.name, keywords, uses: 0 }
      if (shape.uses++ === 0) {
        shapes.set(origin.schema, shape)
        const isProperty = source.role === 'property'
        const level = place.level + Number(isProperty)
        const later = rank + (isProperty && !source.isRequired ? 3 : 1)
        placesByRank[later] ??= []
        placesByRank[later].push({ ...origin, shape, level, nesting: place.nesting + 1 })
      }
      return { ...source, notes, shape }
    })
  }

  for (let rank = 0; rank < placesByRank.length; rank++) {
    for (const place of placesByRank[rank] ?? []) grow(place, rank)
  }
  return { top, wholeLevels: room < 0 ? 0 : wholeLevels }
}
