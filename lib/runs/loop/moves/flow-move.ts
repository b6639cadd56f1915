import { limits } from '../../../kernel/index.ts'
import { flowStateOf } from '../../flows/flow-state.ts'
import { callsOf, isIdle, openCallsOf } from '../../records/calls.ts'
import type { Run } from '../../records/run.ts'
import type { Snapshot } from '../../records/snapshot.ts'
import type { Step } from '../../records/step.ts'
import { childMove } from './child-move.ts'
import type { Move } from './move.ts'

const tooManyErrands: Move = {
  kind: 'fail',
  code: 'step_limit',
  detail: `A flow may start ${limits.errandsPerRun} runs at most. Give it fewer nodes or rounds.`,
}

/** A flow only says which errands it needs. They are run as a model's calls are. */
export function flowMove(run: Run, steps: Step[], snapshot: Snapshot): Move {
  const calls = callsOf(steps)
  const open = openCallsOf(calls)
  const { errands, result, failure } = flowStateOf(snapshot, steps)
  if (result) return { kind: 'succeed', ...result }

  if (failure) {
    // Work in flight is paid for, so it is finished and kept for a retry.
    const { keys: causes, ...error } = failure
    const working = open.filter(({ child }) => !isIdle(child))
    return childMove(run, working) ?? { kind: 'fail', ...error, causes }
  }

  const next = errands.find(({ key }) => !calls.has(key))
  if (next && calls.size >= limits.errandsPerRun) return tooManyErrands
  const move = childMove(run, open, next && { kind: 'send', ...next })
  if (!move) throw new Error(`The flow of run ${run.id} has neither work nor an end.`)
  return move
}
