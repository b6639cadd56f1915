import { STATUS_CODES } from 'node:http'
import type { Context } from 'hono'
import * as z from 'zod'
import { BudgetRefusal, type Log, RetinueError, statusByCode } from '../../lib/kernel/index.ts'

/** RFC 9457. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  budget: BudgetRefusal.optional(),
})
export type Problem = z.infer<typeof Problem>

export function answerProblem(c: Context, error: RetinueError): Response {
  const status = statusByCode[error.code]
  const problem: Problem = {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    code: error.code,
    detail: error.message,
    errors: error.fields,
    budget: error.budget,
  }
  if (error.retryAfterSeconds) c.header('Retry-After', String(error.retryAfterSeconds))
  if (status === 401) c.header('WWW-Authenticate', 'Bearer')
  return c.json(problem, status, { 'Content-Type': 'application/problem+json' })
}

export const answerError = (log: Log) => (error: Error, c: Context) => {
  if (error instanceof RetinueError) return answerProblem(c, error)

  log.error('A request failed.', error, { method: c.req.method, path: c.req.path })
  const detail = 'Something went wrong on our side. Try again; if it lasts, tell the operator.'
  return answerProblem(c, new RetinueError('internal', detail))
}
