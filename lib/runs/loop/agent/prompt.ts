import type { Block, Measure, Message, Prompt } from '../../../models/index.ts'
import type { Conversation, Turn } from '../../../threads/index.ts'
import type { Run } from '../../records/run.ts'
import type { Snapshot } from '../../records/snapshot.ts'
import { type Step, stepsOf } from '../../records/step.ts'
import { taskForModel } from '../../records/task.ts'
import { systemOf } from './packages/offered.ts'
import { type Reply, standingReplies, toolCallsIn } from './replies.ts'
import { toolSpecsOf } from './tools.ts'

export const userSays = (text: string): Message => ({
  role: 'user',
  content: [{ type: 'text', text }],
})

export const withoutReasoning = (content: Block[]) =>
  content.filter(({ type }) => type !== 'reasoning')

/** Those of `replies` that are among the steps, each followed by its results or its repair. */
export function roundsOf(steps: Step[], replies: Reply[]): Message[] {
  const standing = new Set<Step>(replies)
  const firstIndex = replies[0]?.index ?? 0
  // A retried call has several results, and the last one counts.
  const results = new Map(stepsOf(steps, 'result').map(({ result }) => [result.callId, result]))
  // Providers tie reasoning to all that came before it, and condensing changes that.
  const condensedAt =
    steps.findLast(({ type }) => type === 'summary' || type === 'digest')?.index ?? 0

  return steps.flatMap((step): Message[] => {
    if (step.type === 'repair' && step.index > firstIndex) return [userSays(step.text)]
    if (step.type !== 'reply' || !standing.has(step)) return []

    const content = step.index < condensedAt ? withoutReasoning(step.content) : step.content
    const reply: Message = { role: 'assistant', content }
    // Results go back together, in the order of their calls, in whatever order they came.
    const answers = toolCallsIn(step).flatMap(({ id }) => results.get(id) ?? [])
    return answers.length > 0 ? [reply, { role: 'user', content: answers }] : [reply]
  })
}

export function messagesOf(steps: Step[]): Message[] {
  if (steps.length === 0) return []
  const digest = stepsOf(steps, 'digest').at(-1)
  const recap = digest ? `\n\n<your_work_so_far>\n${digest.text}\n</your_work_so_far>` : ''
  return [userSays(taskForModel(steps) + recap), ...roundsOf(steps, standingReplies(steps))]
}

// A message that a provider refused would be refused again in every later turn.
const wasRefused = ({ error }: Turn) =>
  error?.code === 'context_exceeded' || error?.code === 'content_filtered'

const wasTakenBack = ({ status, reply }: Turn) =>
  status === 'cancelled' && reply?.messages.length === 0 && reply.costUsd === '0'

/** The turns before the run's own that no summary covers. */
export function earlierTurns(run: Run, conversation: Conversation | undefined): Turn[] {
  const own = run.turn?.number ?? 0
  return (conversation?.turns ?? []).filter(
    (turn) => turn.number < own && !wasRefused(turn) && !wasTakenBack(turn),
  )
}

export const messagesOfTurn = ({ opening, reply }: Turn) => [
  userSays(opening.text),
  ...(reply?.messages ?? []),
]

export function buildPrompt(
  snapshot: Snapshot,
  { run, steps }: { run: Run; steps: Step[] },
  conversation: Conversation | undefined,
): { prompt: Prompt; measure: Measure | undefined } {
  // A skill reads nothing of the thread that it is run in.
  const history = run.kind === 'agent' ? conversation : undefined
  const turns = earlierTurns(run, history)
  const summary = history?.summary
  const messages = [
    ...(summary
      ? [userSays(`<earlier_conversation>\n${summary.text}\n</earlier_conversation>`)]
      : []),
    ...turns.flatMap(messagesOfTurn),
    ...messagesOf(steps),
  ]
  const measure =
    stepsOf(steps, 'reply').at(-1)?.measure ??
    turns.findLast(({ reply }) => reply?.measure)?.reply?.measure
  return { prompt: { system: systemOf(snapshot), tools: toolSpecsOf(snapshot), messages }, measure }
}
