import * as z from 'zod'
import type { ModelEvent, StopReason, Usage } from '../provider.ts'

const Count = z.int().nonnegative()

const ChatToolCall = z.object({
  index: z.int().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
})

const ChatMessage = z.object({
  content: z.string().nullish(),
  refusal: z.string().nullish(),
  reasoning: z.string().nullish(),
  reasoning_content: z.string().nullish(),
  tool_calls: z.array(ChatToolCall).nullish(),
})

const ChatUsage = z.object({
  prompt_tokens: Count.positive(),
  completion_tokens: Count,
  prompt_tokens_details: z.object({ cached_tokens: Count.nullish() }).nullish(),
})

const ChatError = z.union([
  z.string().transform((message) => ({ message, code: undefined })),
  z.object({ message: z.string(), code: z.unknown().optional() }),
])

/** A whole completion, one chunk of a streamed one, or an error. */
export const ChatChunk = z.object({
  choices: z
    .array(
      z.object({
        delta: ChatMessage.nullish(),
        message: ChatMessage.nullish(),
        finish_reason: z.string().nullish(),
      }),
    )
    .nullish(),
  // Counts that make no sense are no counts: the call is then booked as an estimate.
  usage: ChatUsage.nullish().catch(undefined),
  error: ChatError.nullish(),
})
export type ChatChunk = z.infer<typeof ChatChunk>

function toUsage(usage: z.infer<typeof ChatUsage>): Usage {
  const cacheRead = Math.min(usage.prompt_tokens_details?.cached_tokens ?? 0, usage.prompt_tokens)
  const input = usage.prompt_tokens - cacheRead
  return { input, cacheRead, cacheWrite: 0, output: usage.completion_tokens }
}

/** Turns the chunks of one reply into events. */
export function createChunkReader() {
  const latestAtIndex = new Map<number, { index: number; id?: string }>()
  let callCount = 0

  function toToolEvent(call: z.infer<typeof ChatToolCall>, position: number): ModelEvent {
    const sentIndex = call.index ?? position
    const id = call.id || undefined
    let latest = latestAtIndex.get(sentIndex)
    // Some servers send every call whole and with index 0, so a new id also starts a call.
    if (!latest || (id && latest.id && id !== latest.id)) {
      latest = { index: callCount++, id }
      latestAtIndex.set(sentIndex, latest)
    }
    const written = call.function?.arguments ?? ''
    const json = typeof written === 'string' ? written : JSON.stringify(written)
    const name = call.function?.name || undefined
    return { type: 'tool_call', index: latest.index, id, name, json }
  }

  function toStopReason(finishReason: string): StopReason {
    if (finishReason === 'length') return 'max_tokens'
    if (finishReason === 'content_filter') return 'filtered'
    // Several servers say `stop` after tool calls.
    return callCount > 0 ? 'tool_use' : 'end'
  }

  return function* read(chunk: ChatChunk): Generator<ModelEvent> {
    const choice = chunk.choices?.[0]
    const message = choice?.delta ?? choice?.message
    const reasoning = message?.reasoning_content || message?.reasoning
    const text = message?.content || message?.refusal

    if (reasoning) yield { type: 'reasoning', index: 0, text: reasoning }
    if (text) yield { type: 'text', text }
    yield* (message?.tool_calls ?? []).map(toToolEvent)
    if (choice?.finish_reason) yield { type: 'stop', reason: toStopReason(choice.finish_reason) }
    if (chunk.usage) yield { type: 'usage', usage: toUsage(chunk.usage) }
  }
}
