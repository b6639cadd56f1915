import type { Block, Message } from '../../models/index.ts'
import { toolCallsIn } from '../loop/agent/replies.ts'
import { callsOf } from '../records/calls.ts'
import { type Step, stepsOf } from '../records/step.ts'

export const neverSent = 'The run ended before this call was sent, so it had no effect.'

/** The ids of the tool calls that an ended run never came to, such as one that awaited approval. */
export function unsentCallIds(steps: Step[]): string[] {
  const reply = stepsOf(steps, 'reply').at(-1)
  const calls = callsOf(steps)
  return toolCallsIn(reply).flatMap(({ id }) => {
    const { state, wasSent } = calls.get(id) ?? {}
    return reply?.titles?.[id] === undefined || wasSent || state === 'answered' ? [] : id
  })
}

/** Without a result of its own, a call would read as one that may have taken effect. */
export function withUnsentAnswered(messages: Message[], steps: Step[]): Message[] {
  const unsent = unsentCallIds(steps).map(
    (callId): Block => ({ type: 'tool_result', callId, text: neverSent, isError: true }),
  )
  if (unsent.length === 0) return messages
  const last = messages.at(-1)
  if (last?.role !== 'user') return [...messages, { role: 'user', content: unsent }]
  return [...messages.slice(0, -1), { ...last, content: [...last.content, ...unsent] }]
}
