import type { NodeOf } from '../../../agents/index.ts'
import { excerptOf } from '../../brief.ts'
import { asText } from '../mapping.ts'
import { NodeFailure } from '../node-failure.ts'
import type { Scene } from '../scene.ts'

// Models vary in capitals and spaces, and write numbers and yes or no as text.

const plain = (value: unknown) => asText(value).trim().toLowerCase()

function unreadable(value: unknown, wanted: string) {
  const found = value === undefined ? 'nothing' : `"${excerptOf(asText(value))}"`
  const detail = `It needs ${wanted}, and was given ${found}. Test a skill's typed output instead.`
  return new NodeFailure({ code: 'invalid_input', detail })
}

function readNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined
}

function requireNumber(value: unknown): number {
  const number = readNumber(value)
  if (number === undefined) throw unreadable(value, 'a number')
  return number
}

function readBoolean(value: unknown): boolean | undefined {
  const word = /^\W{0,10}(true|false|yes|no)\W{0,10}$/.exec(plain(value))?.[1]
  return word === undefined ? undefined : word === 'true' || word === 'yes'
}

function isTrue(value: unknown): boolean {
  const answer = value === undefined ? false : readBoolean(value)
  if (answer === undefined) throw unreadable(value, 'true or false')
  return answer
}

const isEmpty = (value: unknown) =>
  typeof value === 'object' && value !== null ? Object.keys(value).length === 0 : !plain(value)

function equals(subject: unknown, operand: unknown): boolean {
  const types = [typeof subject, typeof operand]
  if (types.includes('number')) return readNumber(subject) === readNumber(operand)
  if (types.includes('boolean')) return readBoolean(subject) === readBoolean(operand)
  return plain(subject) === plain(operand)
}

function contains(subject: unknown, operand: unknown): boolean {
  if (Array.isArray(subject)) return subject.some((item) => equals(item, operand))
  return !isEmpty(operand) && plain(subject).includes(plain(operand))
}

export function testCondition({ test }: NodeOf<'condition'>, { values }: Scene): boolean {
  const subject = values.get('subject')
  const operand = values.get('operand')
  switch (test) {
    case 'is_true':
      return isTrue(subject)
    case 'is_empty':
      return isEmpty(subject)
    case 'equals':
      return equals(subject, operand)
    case 'contains':
      return contains(subject, operand)
    case 'greater_than':
      return requireNumber(subject) > requireNumber(operand)
    case 'less_than':
      return requireNumber(subject) < requireNumber(operand)
  }
}
