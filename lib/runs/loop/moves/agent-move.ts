import { callsOf, openCallsOf } from '../../records/calls.ts'
import type { Run } from '../../records/run.ts'
import { type Step, stepsOf } from '../../records/step.ts'
import { standingReplies, toolCallsIn } from '../agent/replies.ts'
import { childMove } from './child-move.ts'
import type { Move } from './move.ts'

/** A call that is sent and has no result was cut off, and is taken up to say so. */
const isToBeMade = (state: string | undefined) => !state || state === 'approved' || state === 'sent'

/** Ask the model, do what it calls for, and ask again, until it answers. */
export function agentMove(run: Run, steps: Step[]): Move {
  const reply = standingReplies(steps).at(-1)
  const isRepairing = (stepsOf(steps, 'repair').at(-1)?.index ?? 0) > (reply?.index ?? 0)
  if (!reply || isRepairing) return { kind: 'ask' }

  const asked = run.kind === 'agent' || reply.titles ? toolCallsIn(reply) : []
  if (asked.length === 0) return { kind: 'conclude' }

  const calls = callsOf(steps)
  const open = openCallsOf(calls)
  // Nobody should wait for other tools before being asked.
  const unasked = open.filter(({ state, approval }) => state === 'begun' && approval)
  if (unasked.length > 0) return { kind: 'launch', calls: unasked }

  const position = asked.findIndex(({ id }) => isToBeMade(calls.get(id)?.state))
  const call = asked[position]
  const begin: Move | undefined = call && { kind: 'call', call, position }
  return childMove(run, open, begin) ?? { kind: 'ask' }
}
