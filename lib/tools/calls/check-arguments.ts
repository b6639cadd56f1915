import type { OutputUnit } from '@cfworker/json-schema'
import { type FieldError, RetinueError } from '../../kernel/index.ts'
import type { ToolArguments } from '../context.ts'
import { isObject } from '../json-object.ts'
import { mismatchesOf } from '../json-schema.ts'
import type { Tool } from '../schema.ts'
import { mapSchema, type SchemaNode } from './map-schema.ts'
import { slipMenders } from './mend-slips.ts'
import { faultOf } from './mismatch.ts'
import { aliasOf, topLevelOf } from './top-level.ts'

const mostFaults = 8

/** These only say that something inside them is wrong, which has a fault of its own. */
const summaries = ['properties', 'items', 'prefixItems', 'allOf', '$ref', 'additionalProperties']

/** A third party's regular expression is never run here. Its own server does that. */
function withoutPatterns({ pattern, patternProperties, ...kept }: SchemaNode): SchemaNode {
  if (!patternProperties) return kept
  return { ...kept, additionalProperties: true, unevaluatedProperties: true }
}

function withOwnNames(schema: SchemaNode, input: SchemaNode): ToolArguments {
  const names = [...topLevelOf(schema).properties.keys()]
  const byAlias = new Map(names.map((name) => [aliasOf(name), name]))
  const entries = Object.entries(input).map(([key, value]) => [byAlias.get(key) ?? key, value])
  return Object.fromEntries(entries)
}

function fieldsOf(mismatches: OutputUnit[]): FieldError[] {
  const causes = mismatches.filter(({ keyword }) => !summaries.includes(keyword))
  // The validator takes a property that fails its own schema for an unknown one as well.
  const isAlsoFaulty = (place: string) =>
    causes.some(
      (other) => other.keyword !== 'false' && `${other.instanceLocation}/`.startsWith(`${place}/`),
    )
  return causes
    .slice(0, 10 * mostFaults)
    .filter(
      ({ keyword, instanceLocation }) => keyword !== 'false' || !isAlsoFaulty(instanceLocation),
    )
    .slice(0, mostFaults)
    .map(faultOf)
}

/** Arguments that fit are never touched. */
function withSlipsMended(schema: SchemaNode, given: ToolArguments) {
  let args = given
  let mismatches = mismatchesOf(schema, args)
  for (const mend of slipMenders) {
    if (!mismatches?.length) break
    args = mend(args, mismatches)
    mismatches = mismatchesOf(schema, args)
  }
  return { args, mismatches }
}

/** The arguments as they are decided, approved and sent, or `invalid_input` with what to mend. */
export function checkArguments(
  { name, inputSchema }: Pick<Tool, 'name' | 'inputSchema'>,
  input: unknown,
): ToolArguments {
  const given = input === '' ? {} : (input ?? {})
  if (!isObject(given)) {
    throw new RetinueError('invalid_input', `Give the arguments of ${name} as one JSON object.`)
  }
  const schema = mapSchema(inputSchema, withoutPatterns)
  const { args, mismatches } = withSlipsMended(schema, withOwnNames(inputSchema, given))
  if (!mismatches) {
    const detail = `The arguments could not be checked against the schema of ${name}, so nothing was sent. An admin can mend the schema.`
    throw new RetinueError('invalid_input', detail)
  }
  if (mismatches.length === 0) return args

  const fields = fieldsOf(mismatches)
  const lines = fields.map(({ field, message }) => `- ${field || 'The arguments'}: ${message}`)
  const heading = `Nothing was sent, as the arguments do not fit ${name}. Mend them and call it again.`
  throw new RetinueError('invalid_input', [heading, ...lines].join('\n'), { fields })
}
