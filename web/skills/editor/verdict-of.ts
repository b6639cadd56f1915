import type { OperationInput } from '../../../lib/skills/schema.ts'
import type { Trial } from '../trial/use-trial.ts'

export type Verdict = 'untried' | 'outdated' | 'failed' | 'passed'

/** What the last test says about the skill as it now stands. */
export function verdictOf({ run }: Trial, operation: OperationInput): Verdict {
  if (!run.data) return 'untried'
  if (JSON.stringify(run.variables.body.skill) !== JSON.stringify(operation)) return 'outdated'
  return run.data.error ? 'failed' : 'passed'
}
