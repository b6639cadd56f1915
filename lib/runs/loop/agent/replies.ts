import type { ErrorCode } from '../../../kernel/index.ts'
import type { Block } from '../../../models/index.ts'
import { type Step, stepsOf } from '../../records/step.ts'

export type Reply = Extract<Step, { type: 'reply' }>

export const toolCallsIn = (reply: { content: Block[] } | undefined) =>
  (reply?.content ?? []).filter((block) => block.type === 'tool_call')

const faultsOfAnswers: ErrorCode[] = ['model_error', 'content_filtered', 'invalid_output']

/** Answers that failed the run. A retry asks again, as if they had never been given. */
function unusableReplies(steps: Step[]): Set<Step> {
  const unusable = new Set<Step>()
  let answer: Step | undefined
  for (const step of steps) {
    if (step.type === 'reply') answer = step
    if (step.type === 'repair' || step.type === 'result') answer = undefined
    if (step.type !== 'outcome' || step.outcome.status === 'succeeded') continue
    if (answer && faultsOfAnswers.includes(step.outcome.error.code)) unusable.add(answer)
  }
  return unusable
}

/** The replies that the model is shown word for word. */
export function standingReplies(steps: Step[]): Reply[] {
  const firstKept = stepsOf(steps, 'digest').at(-1)?.firstKept ?? 0
  const lastRetry = steps.findLastIndex(({ type }) => type === 'retry')
  const unusable = unusableReplies(steps.slice(0, Math.max(0, lastRetry)))
  return stepsOf(steps, 'reply').filter((reply) => reply.index >= firstKept && !unusable.has(reply))
}
