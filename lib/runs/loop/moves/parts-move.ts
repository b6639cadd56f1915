import { type Operation, readOutput } from '../../../skills/index.ts'
import { playParts } from '../../operations/play-parts.ts'
import { callsOf, openCallsOf, outcomesOf } from '../../records/calls.ts'
import type { Run } from '../../records/run.ts'
import type { Parts, Step } from '../../records/step.ts'
import { childMove } from './child-move.ts'
import type { Move } from './move.ts'

const tooLongToMerge: Move = {
  kind: 'fail',
  code: 'context_exceeded',
  detail:
    "The results of the document's parts are too long to merge. Ask for less, or use a model with a longer context.",
}

/** Lists that the model cannot merge, as they are more than it can write, lose nothing by being joined. */
function joinLists({ output }: Operation, results: { output: unknown }[]): Move | undefined {
  if (output.type !== 'list' || results.length === 0) return undefined
  const reading = readOutput(output, JSON.stringify(results.flatMap((result) => result.output)))
  if ('fault' in reading) return undefined
  const notice =
    "The model could not merge the parts' lists, so they were joined. Items may repeat."
  return { kind: 'succeed', output: reading.value, truncated: false, notice }
}

/** Each part is a child run, and so is each merge of their results. */
export function partsMove(run: Run, steps: Step[], skill: Operation, parts: Parts): Move {
  const calls = callsOf(steps)
  const open = openCallsOf(calls)
  const outcomes = outcomesOf(calls)
  const state = playParts(parts, outcomes)

  if ('result' in state) {
    // What one part left unsaid is missing from the whole.
    const truncated = [...outcomes.values()].some(
      (one) => one.status === 'succeeded' && one.truncated,
    )
    return { kind: 'succeed', output: state.result.output, truncated }
  }
  if ('unmergeable' in state) return joinLists(skill, state.unmergeable) ?? tooLongToMerge
  if ('errands' in state) {
    const next = state.errands.find(({ key }) => !calls.has(key))
    const move = childMove(run, open, next && { kind: 'send', ...next })
    if (move) return move
  } else if (state.failures[0]) {
    // Work in flight is paid for, so it is finished and kept for a retry.
    const waiting = childMove(run, open)
    if (waiting) return waiting
    const {
      label,
      outcome: { error },
    } = state.failures[0]
    const joined = error.code === 'invalid_output' ? joinLists(skill, state.results) : undefined
    const causes = state.failures.map(({ key }) => key)
    return joined ?? { kind: 'fail', ...error, detail: `${label}: ${error.detail}`, causes }
  }
  throw new Error(`The parts of run ${run.id} have neither work nor an end.`)
}
