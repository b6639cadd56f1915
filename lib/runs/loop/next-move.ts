import type { ToolCall } from '../../models/index.ts'
import type { Activity } from '../../threads/index.ts'
import { cancelSignal, type Run } from '../records/run.ts'
import { type Outcome, outcomeOf, type Step, stepsOf } from '../records/step.ts'

export type Move =
  | { kind: 'finish'; outcome: Outcome }
  | { kind: 'cancel' }
  | { kind: 'wait' }
  | { kind: 'ask' }
  | { kind: 'conclude' }
  | { kind: 'begin'; call: ToolCall; position: number }
  | { kind: 'launch'; children: Activity[] }
  | { kind: 'collect'; callId: string; child: Activity }

function toolMove(calls: ToolCall[], since: Step[], signals: Set<string>): Move {
  const answered = new Set(stepsOf(since, 'result').map(({ result }) => result.callId))
  const begun = stepsOf(since, 'begun').filter(({ callId }) => !answered.has(callId))

  const isNew = ({ id }: ToolCall) =>
    !answered.has(id) && !begun.some(({ callId }) => callId === id)
  const call = calls.find(isNew)
  if (call) return { kind: 'begin', call, position: calls.indexOf(call) }
  if (begun.length === 0) return { kind: 'ask' }

  const launched = new Set(stepsOf(since, 'launch').flatMap(({ runIds }) => runIds))
  const children = begun.map(({ child }) => child).filter(({ runId }) => !launched.has(runId))
  if (children.length > 0) return { kind: 'launch', children }

  const ended = begun.find(({ child }) => signals.has(child.runId))
  return ended ? { kind: 'collect', callId: ended.callId, child: ended.child } : { kind: 'wait' }
}

/**
 * What a run does next follows from its records alone, which is why any process can take it up.
 * `inbox` is that of the run's thread, if it has one that still exists.
 */
export function nextMove(run: Run, steps: Step[], inbox: string[] | undefined): Move {
  const outcome = outcomeOf(steps)
  if (outcome) return { kind: 'finish', outcome }
  if (run.signals.has(cancelSignal) || (run.turn && !inbox)) return { kind: 'cancel' }
  if (inbox && inbox[0] !== run.id) return { kind: 'wait' }

  const replyIndex = steps.findLastIndex(({ type }) => type === 'reply')
  const reply = steps[replyIndex]
  const since = steps.slice(replyIndex + 1)
  if (reply?.type !== 'reply' || since.some(({ type }) => type === 'repair')) return { kind: 'ask' }

  const calls = reply.content.filter((block) => block.type === 'tool_call')
  const usesTools = run.kind === 'agent' && calls.length > 0
  return usesTools ? toolMove(calls, since, run.signals) : { kind: 'conclude' }
}
