import type { Failure } from '../../lib/threads/schema.ts'

/** The budget behind a failure. A cap that a builder or a starter set on one run is none. */
export function refusingBudget(failure: Failure | null | undefined) {
  const budget = failure?.budget
  return budget?.source === 'run_cap' && budget.scope === 'run' ? undefined : budget
}
