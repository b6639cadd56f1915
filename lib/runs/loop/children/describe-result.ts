import { describeOutcome, type Outcome } from '../../records/step.ts'
import { describeDecision } from '../../requests/describe-decision.ts'
import { Decision } from '../../requests/schema.ts'

/** A child's outcome, as its parent's model is told of it. */
export const describeResult = (child: { kind: string }, outcome: Outcome) =>
  child.kind === 'request' && outcome.status === 'succeeded'
    ? describeDecision(Decision.parse(outcome.output))
    : describeOutcome(outcome)
