import { type JsonObject, objectOf } from '../../json-object.ts'
import { prose } from '../document/prose.ts'
import type { Spec } from '../document/spec.ts'
import { mergeSchema, originOf } from './merge-schema.ts'
import { outlineOf, type SourcePart } from './outline-of.ts'
import { bytesOf, isBrief, type Part, type Shape } from './shape.ts'

/** How long a description may be: of an argument, of a field of one, and of anything deeper. */
export type Wordiness = readonly [number, number, number]

type Place = { shape: Shape; schema: unknown; level: number; nesting: number }

const deepestNesting = 16
const referenceBytes = 60

/** A smaller shape may fit where a large one did not, but the search for one must end. */
const mostMisses = 30

/** A field of the body has a rank below this, as has what such a required field requires. */
export const firstMinorRank = 5

/** Shapes are described in the order of their ranks. One optional step counts as three required. */
function rankStepOf({ role, isRequired }: SourcePart, level: number, siblings: number) {
  const isOptional =
    role === 'property' ? !isRequired && level > 0 : role === 'choice' && siblings > 3
  return isOptional ? 3 : 1
}

function notesOn(spec: Spec, source: SourcePart, level: number, wordiness: Wordiness): JsonObject {
  const { schema, role, isRequired } = source
  const isProminent = role !== 'property' || isRequired
  const mostChars = wordiness[Math.max(level - Number(isProminent), 0)] ?? wordiness[2]
  if (mostChars === 0) return {}

  const { keywords } = mergeSchema(spec, schema)
  const { hint, fallback } = outlineOf(spec, schema)
  // A list's items are described by the list, unless they have words of their own.
  const written = role === 'items' ? objectOf(schema).description : keywords.description
  const words = [keywords.deprecated === true && 'Deprecated.', prose(written, mostChars), hint]
  const description = words.filter(Boolean).join(' ')
  return {
    ...(description && { description }),
    ...(fallback !== undefined && { default: fallback }),
  }
}

/**
 * Describes the arguments from the top down until the bytes are spent, what is required first.
 * A shape that is not reached keeps only its type, so it takes any content.
 */
export function growShapes(spec: Spec, root: JsonObject, mostBytes: number, wordiness: Wordiness) {
  const shapes = new Map<unknown, Shape>()
  const reached = new Set<Shape>()
  const top: Shape = { keywords: { type: 'object' }, uses: 1 }
  const placesByRank: Place[][] = [[{ shape: top, schema: root, level: 0, nesting: 0 }]]
  let room = mostBytes
  let misses = 0
  let firstTrimmedRank = Number.POSITIVE_INFINITY

  /** The parts of a shape as they would be written, unless they do not fit. */
  function quote({ shape, schema, level }: Place) {
    const parts = []
    let bytes = referenceBytes
    for (const source of outlineOf(spec, schema).parts) {
      spec.spend(3 + ((source.name?.length ?? 0) >> 6))
      const notes = notesOn(spec, source, level, wordiness)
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
    if (misses >= mostMisses || sources.length === 0 || reached.has(place.shape)) return
    reached.add(place.shape)
    const quoted = place.nesting <= deepestNesting ? quote(place) : undefined
    if (!quoted) {
      misses++
      firstTrimmedRank = Math.min(firstTrimmedRank, rank)
      return
    }
    room -= quoted.bytes
    if (isClosed) place.shape.keywords = { ...place.shape.keywords, additionalProperties: false }

    place.shape.parts = quoted.parts.map(({ source, notes, origin, keywords }): Part => {
      const shape = shapes.get(origin.schema) ?? { name: origin.name, keywords, uses: 0 }
      shapes.set(origin.schema, shape)
      shape.uses++

      // Each use queues it, and the most important one is reached first.
      const level = place.level + Number(source.role === 'property')
      const later = rank + rankStepOf(source, place.level, sources.length)
      placesByRank[later] ??= []
      placesByRank[later].push({ ...origin, shape, level, nesting: place.nesting + 1 })
      return { ...source, notes, shape }
    })
  }

  for (let rank = 0; rank < placesByRank.length; rank++) {
    for (const place of placesByRank[rank] ?? []) grow(place, rank)
  }
  return { top, firstTrimmedRank: room < 0 ? 0 : firstTrimmedRank }
}
