import type { ToolArguments } from '../../context.ts'
import { compareValue, plainly, type Truth } from './compare-value.ts'
import { type Found, readPath } from './read-path.ts'
import type { Condition } from './schema.ts'

const doubtAmong = (truths: Truth[]) => truths.find((truth) => typeof truth === 'object')

const anyOf = (truths: Truth[]): Truth => truths.includes(true) || (doubtAmong(truths) ?? false)

export const allOf = (truths: Truth[]): Truth =>
  !truths.includes(false) && (doubtAmong(truths) ?? true)

function addressesIn(value: unknown): unknown[] {
  if (typeof value !== 'string') return [value]
  const addresses = plainly(value)
    .split(/[ ,;<>]/)
    .filter((part) => part.includes('@'))
  return addresses.length > 0 ? addresses : [value]
}

/** "a@evil.example, b@acme.example" is a list, although it ends with "@acme.example". */
function splitAddresses(found: Found, { operator, values }: Condition): Found {
  if (operator === 'contains' || !values.some((value) => value.includes('@'))) return found
  const split = found.values.flatMap(addressesIn)
  return { values: split, isList: found.isList || split.length > found.values.length }
}

function check(condition: Condition, args: ToolArguments): Truth {
  const { values, isList } = splitAddresses(readPath(args, condition.path), condition)
  const truths = values.map((value) => compareValue(condition, value))
  const negated = (truth: Truth) => (typeof truth === 'boolean' ? truth !== condition.not : truth)

  if (condition.items === 'any') return anyOf(truths.map(negated))
  if (condition.items === 'every') {
    return values.length === 0 ? { doubt: 'is an empty list' } : allOf(truths.map(negated))
  }
  if (condition.operator === 'present') return negated(anyOf(truths))
  return isList ? { doubt: 'is a list, not one value' } : allOf(truths.map(negated))
}

export function checkCondition(condition: Condition, args: ToolArguments): Truth {
  const truth = check(condition, args)
  return typeof truth === 'boolean' ? truth : { doubt: `${condition.path} ${truth.doubt}` }
}
