import type * as z from 'zod'
import { type FieldError, RetinueError } from './errors.ts'

const mostFaultsShown = 20

export function invalidInput(faults: FieldError[]): RetinueError {
  const fields = faults.slice(0, mostFaultsShown)
  const sentences = fields.map(({ field, message }) => (field ? `${field}: ${message}` : message))
  return new RetinueError('invalid_input', sentences.join(' '), { fields })
}

const sayRequired: z.core.$ZodErrorMap = (issue) =>
  issue.code === 'invalid_type' && issue.input === undefined ? 'This is required.' : undefined

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown) {
  const parsed = schema.safeParse(input, { error: sayRequired })
  if (parsed.success) return parsed.data
  throw invalidInput(
    parsed.error.issues.map(({ path, message }) => ({
      field: path.join('.'),
      message: message.endsWith('.') ? message : `${message}.`,
    })),
  )
}
