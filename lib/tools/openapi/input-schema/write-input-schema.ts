import type { InputSchema } from '../../schema.ts'
import type { Spec } from '../document/spec.ts'
import { firstMinorRank, growShapes, type Wordiness } from './grow-shapes.ts'
import { writeShapes } from './write-shapes.ts'

/** One argument of a tool, with its schema as the spec has it. */
export type Argument = { name: string; schema: unknown; isRequired: boolean }

const generous: Wordiness = [400, 300, 160]
const terse: Wordiness = [200, 100, 0]
const bare: Wordiness = [100, 0, 0]

/** A self-contained JSON Schema of the arguments. To fit, it gives up words first, then depth. */
export function writeInputSchema(spec: Spec, args: Argument[], mostBytes: number): InputSchema {
  const root = {
    properties: Object.fromEntries(args.map(({ name, schema }) => [name, schema])),
    required: args.filter(({ isRequired }) => isRequired).map(({ name }) => name),
  }
  const inFull = growShapes(spec, root, mostBytes, generous)
  if (inFull.firstTrimmedRank === Number.POSITIVE_INFINITY) return writeShapes(inFull.top)

  // What the body's own fields hold matters more than words about them.
  const inBrief = growShapes(spec, root, mostBytes, terse)
  if (inBrief.firstTrimmedRank >= firstMinorRank) return writeShapes(inBrief.top)
  return writeShapes(growShapes(spec, root, mostBytes, bare).top)
}
