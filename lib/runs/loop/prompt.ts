import { RetinueError } from '../../kernel/index.ts'
import {
  type Block,
  estimateInputTokens,
  type Measure,
  type Message,
  type Models,
  type Prompt,
} from '../../models/index.ts'
import type { Conversation, Turn } from '../../threads/index.ts'
import type { Run } from '../records/run.ts'
import { requireModel, type Snapshot } from '../records/snapshot.ts'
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

/** The turns before the run's own that the model still reads in full. A skill reads none. */
export function earlierTurns(run: Run, conversation: Conversation | undefined): Turn[] {
  if (run.kind === 'skill' || !conversation) return []
  const own = run.turn?.number ?? 0
  return conversation.turns.filter((turn) => turn.number < own && !wasRefused(turn))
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
  const turns = earlierTurns(run, conversation)
  const summary = run.kind === 'agent' ? conversation?.summary : undefined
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

/** How a prompt sits in its model's context, leaving room for a fair answer. */
export function measureFit(models: Models, modelId: string, prompt: Prompt, measure?: Measure) {
  const { contextTokens, maxOutputTokens } = requireModel(models, modelId)
  const tokens = estimateInputTokens(modelId, prompt, measure)
  const roomTokens = contextTokens - Math.min(maxOutputTokens, Math.floor(contextTokens / 4))
  return {
    tokens,
    roomTokens,
    fits: tokens <= roomTokens,
    maxOutputTokens: Math.min(maxOutputTokens, contextTokens - tokens),
  }
}

export const contextExceeded = ({ tokens, roomTokens }: { tokens: number; roomTokens: number }) =>
  new RetinueError(
    'context_exceeded',
    `This is about ${tokens} tokens, and the model has room for ${roomTokens}. Send less, or use a model with a longer context.`,
  )
