import { childMove } from '../loop/moves/child-move.ts'
import type { Move } from '../loop/moves/move.ts'
import { callsOf, openCallsOf, outcomesOf } from '../records/calls.ts'
import type { Run } from '../records/run.ts'
import type { Step } from '../records/step.ts'
import type { Batch } from './batch.ts'

function sending({ skills }: Batch, { key, label, skill, input }: Batch['trials'][number]): Move {
  const operation = skills[skill]
  if (!operation) throw new Error(`The trial ${key} names no skill of its batch.`)
  return { kind: 'send', key, label, errand: { to: 'trial', skill: operation, input } }
}

/** A trial that fails is a result like any other. Only a spent cap stops the rest. */
export function batchMove(run: Run, steps: Step[], batch: Batch): Move {
  const calls = callsOf(steps)
  const open = openCallsOf(calls)
  const failures = [...outcomesOf(calls)].flatMap(([key, outcome]) =>
    outcome.status === 'succeeded' ? [] : { key, error: outcome.error },
  )

  const unpaid = failures.filter(({ error }) => error.code === 'budget_exceeded')
  if (unpaid[0]) {
    const causes = unpaid.map(({ key }) => key)
    return childMove(run, open) ?? { kind: 'fail', ...unpaid[0].error, causes }
  }

  const next = batch.trials.find(({ key }) => !calls.has(key))
  const output = `Trials run: ${calls.size}. With an output: ${calls.size - failures.length}.`
  const done: Move = { kind: 'succeed', output, truncated: false }
  return childMove(run, open, next && sending(batch, next)) ?? done
}
