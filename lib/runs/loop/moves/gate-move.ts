import { showBrief } from '../../brief.ts'
import type { Question } from '../../errand.ts'
import { callsOf, openCallsOf } from '../../records/calls.ts'
import type { Run } from '../../records/run.ts'
import type { Outcome, Step } from '../../records/step.ts'
import { gateCallId, inputOf } from '../../records/task.ts'
import { Decision } from '../../requests/schema.ts'
import { childMove } from './child-move.ts'
import type { Failing, Move } from './move.ts'

function refusalIn(outcome: Outcome): Pick<Failing, 'code' | 'detail'> | undefined {
  if (outcome.status !== 'succeeded') return outcome.error
  const { action, comment } = Decision.parse(outcome.output)
  if (action === 'approve') return undefined
  const verdict = action === 'send_back' ? 'sent this back to be reworked' : 'rejected this'
  return { code: 'rejected', detail: `The approver ${verdict}. ${comment ?? ''}`.trim() }
}

function afterGate({ asks }: Question, outcome: Outcome): Failing | undefined {
  const refusal = refusalIn(outcome)
  if (!refusal) return undefined
  // An offer that was not taken up is no failure, and nothing to report.
  if (asks === 'offer')
    return { kind: 'fail', code: 'cancelled', detail: 'The offer was not taken up.' }
  return { kind: 'fail', code: refusal.code, detail: refusal.detail, causes: [gateCallId] }
}

/** Undefined once the run has the approval that it needs first, or if it needs none. */
export function gateMove(run: Run, steps: Step[]): Move | undefined {
  const input = inputOf(steps)
  if (!input?.gate) return undefined

  const calls = callsOf(steps)
  const gate = calls.get(gateCallId)
  if (gate?.outcome) return afterGate(input.gate, gate.outcome)
  if (gate) return childMove(run, openCallsOf(calls))
  const errand = { to: 'person' as const, question: input.gate, text: showBrief(input) }
  return { kind: 'send', key: gateCallId, errand }
}
