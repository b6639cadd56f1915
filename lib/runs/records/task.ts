import { Decision } from '../requests/schema.ts'
import { type Input, type Step, stepsOf } from './step.ts'

/** The call by which a run asks for the approval that it needs first. */
export const gateCallId = 'gate'

/** Undefined for a long run whose first steps a digest has replaced. */
export const inputOf = (steps: Step[]): Input | undefined =>
  steps[0]?.type === 'input' ? steps[0] : undefined

/** The run's task: as its approver left it, if it had one. */
export function taskOf(steps: Step[]): string {
  const digest = stepsOf(steps, 'digest').at(-1)
  if (digest) return digest.task

  const gate = stepsOf(steps, 'collected').findLast(({ callId }) => callId === gateCallId)
  const decision = gate?.outcome.status === 'succeeded' ? Decision.parse(gate.outcome.output) : null
  return decision?.edited ? decision.text : (inputOf(steps)?.text ?? '')
}
