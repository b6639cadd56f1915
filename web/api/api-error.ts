import type { Problem } from '../../functions/http/problem.ts'
import type { ErrorCode, FieldError } from '../../lib/kernel/index.ts'

/** A problem document, or with the code `unreachable`, the lack of any answer. */
export class ApiError extends Error {
  override readonly name = 'ApiError'
  readonly code: string
  readonly status: number
  readonly fields: FieldError[]
  /** When Retry-After says to try again, by this browser's clock. */
  readonly retryAtMs?: number

  constructor(
    problem: Omit<Problem, 'type' | 'title'>,
    options?: ErrorOptions & { retryAtMs?: number },
  ) {
    super(problem.detail, options)
    this.code = problem.code
    this.status = problem.status
    this.fields = problem.errors ?? []
    this.retryAtMs = options?.retryAtMs
  }
}

export const hasCode = (error: unknown, code: ErrorCode | 'unreachable') =>
  error instanceof ApiError && error.code === code

/** Whether the same request may succeed if it is sent again. */
export const isTransient = (error: unknown) =>
  !(error instanceof ApiError) || error.status === 0 || error.status >= 500
