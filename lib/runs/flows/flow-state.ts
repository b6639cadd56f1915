import { callsOf, outcomesOf } from '../records/calls.ts'
import type { Snapshot } from '../records/snapshot.ts'
import type { Step } from '../records/step.ts'
import { inputOf, taskOf } from '../records/task.ts'
import { type FlowState, playFlow } from './play-flow.ts'

/** Where the run of a flow stands, given all of its steps. */
export function flowStateOf({ flow, delegates: agents }: Snapshot, steps: Step[]): FlowState {
  if (!flow) throw new Error('This run is not that of a flow.')
  const start = { flow, agents, task: taskOf(steps), input: inputOf(steps)?.input ?? {} }
  return playFlow(start, outcomesOf(callsOf(steps)))
}
