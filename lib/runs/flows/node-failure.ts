import type { Exit } from '../../agents/index.ts'
import type { BudgetRefusal, ErrorCode } from '../../kernel/index.ts'

export type Cause = { code: ErrorCode; detail: string; budget?: BudgetRefusal }

/** Ends a node. A retry does the errands of `keys` again. */
export class NodeFailure extends Error {
  override readonly name = 'NodeFailure'
  readonly error: Cause
  readonly keys: string[]
  readonly exit: Exit

  constructor(error: Cause, keys: string[] = [], exit: Exit = 'failed') {
    super(error.detail)
    this.error = error
    this.keys = keys
    this.exit = exit
  }
}

/**
 * No other errand could succeed either. Working round such a failure would only make a retry carry
 * on down the wrong branch, so it stops the flow where it is.
 */
export const haltsFlow = ({ code }: Cause) =>
  code === 'budget_exceeded' || code === 'access_revoked'
