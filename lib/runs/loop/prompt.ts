import type { Block, Measure, Message, Prompt } from '../../models/index.ts'
import type { Conversation, Turn } from '../../threads/index.ts'
import type { Run } from '../records/run.ts'
import type { Snapshot } from '../records/snapshot.ts'
import { type Step, stepsOf } from '../records/step.ts'
import { toolsOf } from './tools.ts'

export const userSays = (text: string): Message => ({
  role: 'user',
  content: [{ type: 'text', text }],
})

export const withoutReasoning = (content: Block[]) =>
  content.filter(({ type }) => type !== 'reasoning')

/** Results go back together, in the order of their calls, in whatever order they came. */
function resultsOf(content: Block[], later: Step[]): Message[] {
  const results = stepsOf(later, 'result').map(({ result }) => result)
  const inOrder = content.flatMap((block) =>
    block.type === 'tool_call' ? (results.find(({ callId }) => callId === block.id) ?? []) : [],
  )
  return inOrder.length > 0 ? [{ role: 'user', content: inOrder }] : []
}

export function messagesOf(steps: Step[]): Message[] {
  // Providers tie reasoning to all that came before it, and a summary changes that.
  const lastSummary = steps.findLastIndex(({ type }) => type === 'summary')

  return steps.flatMap((step, index): Message[] => {
    if (step.type === 'input' || step.type === 'repair') return [userSays(step.text)]
    if (step.type !== 'reply') return []
    const content = index < lastSummary ? withoutReasoning(step.content) : step.content
    return [{ role: 'assistant', content }, ...resultsOf(content, steps.slice(index + 1))]
  })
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
  return { prompt: { system: snapshot.system, tools: toolsOf(snapshot), messages }, measure }
}
