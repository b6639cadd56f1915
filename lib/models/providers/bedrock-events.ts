import type {
  ContentBlock,
  ConverseResponse,
  ConverseStreamOutput,
  TokenUsage,
} from '@aws-sdk/client-bedrock-runtime'
import type { ModelEvent, StopReason } from '../provider.ts'

const stopReasons = new Map<string | undefined, StopReason>([
  ['tool_use', 'tool_use'],
  ['max_tokens', 'max_tokens'],
  ['model_context_window_exceeded', 'max_tokens'],
  ['guardrail_intervened', 'guardrail'],
  ['content_filtered', 'filtered'],
  ['malformed_model_output', 'malformed'],
  ['malformed_tool_use', 'malformed'],
])

const toStop = (reason: string | undefined): ModelEvent => ({
  type: 'stop',
  reason: stopReasons.get(reason) ?? 'end',
})

function* usageEvents(counted: TokenUsage | undefined): Generator<ModelEvent> {
  if (counted?.inputTokens === undefined || counted.outputTokens === undefined) return
  const usage = {
    input: counted.inputTokens,
    cacheRead: counted.cacheReadInputTokens ?? 0,
    cacheWrite: counted.cacheWriteInputTokens ?? 0,
    output: counted.outputTokens,
  }
  yield { type: 'usage', usage }
}

export function* eventsOfFrame(frame: ConverseStreamOutput): Generator<ModelEvent> {
  const index = (frame.contentBlockStart ?? frame.contentBlockDelta)?.contentBlockIndex ?? 0
  const started = frame.contentBlockStart?.start?.toolUse
  const delta = frame.contentBlockDelta?.delta

  if (started) yield { type: 'tool_call', index, id: started.toolUseId, name: started.name }
  if (delta?.toolUse) yield { type: 'tool_call', index, json: delta.toolUse.input }
  if (delta?.text) yield { type: 'text', text: delta.text }
  if (delta?.reasoningContent) {
    const { text, signature, redactedContent } = delta.reasoningContent
    yield { type: 'reasoning', index, text, signature, redacted: redactedContent }
  }
  if (frame.messageStop) yield toStop(frame.messageStop.stopReason)
  yield* usageEvents(frame.metadata?.usage)
}

function* eventsOfBlock(block: ContentBlock, index: number): Generator<ModelEvent> {
  if (block.text) yield { type: 'text', text: block.text }
  if (block.reasoningContent) {
    const { reasoningText, redactedContent } = block.reasoningContent
    yield { type: 'reasoning', index, ...reasoningText, redacted: redactedContent }
  }
  if (block.toolUse) {
    const { toolUseId, name, input } = block.toolUse
    yield { type: 'tool_call', index, id: toolUseId, name, json: JSON.stringify(input) }
  }
}

export function* eventsOfResponse(response: ConverseResponse): Generator<ModelEvent> {
  const blocks = response.output?.message?.content ?? []
  for (const [index, block] of blocks.entries()) yield* eventsOfBlock(block, index)
  if (response.stopReason) yield toStop(response.stopReason)
  yield* usageEvents(response.usage)
}
