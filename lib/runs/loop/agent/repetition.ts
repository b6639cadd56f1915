import { limits, RetinueError } from '../../../kernel/index.ts'
import type { ToolCall } from '../../../models/index.ts'
import { type Step, sinceLast, stepsOf } from '../../records/step.ts'
import { toolCallsIn } from './replies.ts'

/** Wide enough to catch a model that goes round two or three calls in turn. */
const repliesCompared = 10

const signatureOf = ({ name, input }: ToolCall) => `${name} ${JSON.stringify(input)}`

/** Stops a model whose latest reply asks, once more, for what it has been given already. */
export function refuseRepetition(steps: Step[]): void {
  const replies = stepsOf(sinceLast(steps, 'retry'), 'reply').slice(-repliesCompared)
  const rounds = replies.map((reply) => new Set(toolCallsIn(reply).map(signatureOf)))

  for (const call of toolCallsIn(replies.at(-1))) {
    const signature = signatureOf(call)
    const times = rounds.filter((round) => round.has(signature)).length
    if (times <= limits.repeatsOfACall) continue
    throw new RetinueError(
      'repetition',
      `The model called ${call.name.slice(0, 64)} ${times} times with the same arguments, so it was stopped. Make its task or instructions clearer.`,
    )
  }
}
