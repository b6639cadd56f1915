import { runInNewContext } from 'node:vm'
import { dereference, type OutputUnit, type Schema, Validator } from '@cfworker/json-schema'
import * as z from 'zod'

type JsonSchema = Record<string, unknown>

const checkTimeoutMs = 1000

const TypeName = z.enum(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'])

function isPattern(pattern: string) {
  try {
    return Boolean(new RegExp(pattern, 'u'))
  } catch {
    return false
  }
}

// The validator trusts its schema, and would pass or fail everything over a slip in these.
const Keywords = z.looseObject({
  type: TypeName.or(z.array(TypeName)).optional(),
  required: z.array(z.string()).optional(),
  enum: z.array(z.unknown()).min(1).optional(),
  pattern: z
    .string()
    .refine(isPattern, 'This is no Unicode regular expression. Escape only special characters.')
    .optional(),
  properties: z.record(z.string(), z.boolean().or(z.looseObject({}))).optional(),
  allOf: z.array(z.unknown()).optional(),
  anyOf: z.array(z.unknown()).optional(),
  oneOf: z.array(z.unknown()).optional(),
})

/** What makes a builder's schema unusable, if anything. */
export function faultOfSchema(schema: JsonSchema): string | undefined {
  let parts: Record<string, Schema | boolean>
  try {
    parts = dereference(structuredClone(schema))
  } catch (error) {
    return `This is not a JSON Schema. ${error instanceof Error ? error.message : ''}`
  }

  for (const [address, part] of Object.entries(parts)) {
    if (typeof part === 'boolean') continue
    const place = address.split('#')[1] ?? ''
    if (/(?<!properties)\/x-/.test(place)) continue
    const [issue] = Keywords.safeParse(part).error?.issues ?? []
    if (issue) return `At ${place}/${issue.path.join('/')}: ${issue.message}`
    if (part.$ref && parts[part.__absolute_ref__ ?? ''] === undefined) {
      return `At ${place}/$ref: ${part.$ref} is not a part of this schema.`
    }
  }
  return undefined
}

/** Each way in which a value fails a schema. Undefined if the schema itself cannot be applied. */
export function mismatchesOf(schema: JsonSchema, value: unknown): OutputUnit[] | undefined {
  const check = () =>
    new Validator(structuredClone(schema), '2020-12', false).validate(value).errors
  try {
    // The time-out stops a builder's pattern or reference loop from stalling other tenants.
    return runInNewContext('check()', { check }, { timeout: checkTimeoutMs })
  } catch {
    return undefined
  }
}

/** How a value fails a skill's schema, if it does. */
export function faultOfValue(schema: JsonSchema, value: unknown): string | undefined {
  const errors = mismatchesOf(schema, value)
  if (!errors) {
    return "The skill's schema could not be checked in time. Simplify its patterns and references."
  }
  const faults = errors.slice(0, 10).map((fault) => `${fault.instanceLocation}: ${fault.error}`)
  return faults.length > 0 ? faults.join(' ') : undefined
}
