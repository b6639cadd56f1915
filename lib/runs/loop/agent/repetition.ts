import { limits, RetinueError } from '../../../kernel/index.ts'
import type { ToolCall } from '../../../models/index.ts'
import { type Step, sinceLast, stepsOf } from '../../records/step.ts'
import { toolCallsIn } from './replies.ts'

/** Wide enough to catch a model that goes round two or three calls in turn. */
const repliesCompared = 10

const signatureOf = ({ name, input }: ToolCall) => `${name} ${JSON.stringify(input)}`

/**
 * Stops a model whose latest reply asks, once more, for what it has been given already. A call of a
 * tool in `harmless` counts only while its result stays the same: running a test after each edit,
 * or asking how far a job has come, is progress.
 */
export function refuseRepetition(steps: Step[], harmless: Set<string>): void {
  const replies = stepsOf(sinceLast(steps, 'retry'), 'reply').slice(-repliesCompared)
  const rounds = replies.map(
    (reply) => new Map(toolCallsIn(reply).map((call) => [signatureOf(call), call.id])),
  )
  const results = new Map(
    stepsOf(steps, 'result').map(({ result }) => [result.callId, result.text]),
  )

  for (const call of toolCallsIn(replies.at(-1))) {
    const signature = signatureOf(call)
    const earlierIds = rounds.slice(0, -1).flatMap((round) => round.get(signature) ?? [])
    const given = earlierIds.map((id) => results.get(id))
    const repeats = harmless.has(call.name) ? given.filter((text) => text === given.at(-1)) : given
    const times = repeats.length + 1
    if (times <= limits.repeatsOfACall) continue
    throw new RetinueError(
      'repetition',
      `The model called ${call.name.slice(0, 64)} ${times} times with the same arguments, so it was stopped. Make its task or instructions clearer.`,
    )
  }
}
