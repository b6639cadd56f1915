import type { ChatHistoryItem, ChatModelResponse } from 'node-llama-cpp'
import type { Message, Prompt } from '../../../lib/models/index.ts'

const textOf = ({ content }: Message) =>
  content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n\n')

function toResponse(message: Message, next: Message | undefined): ChatModelResponse['response'] {
  const results = next?.content.filter((block) => block.type === 'tool_result') ?? []
  const calls = message.content
    .filter((block) => block.type === 'tool_call')
    .map(({ name, input }, index) => {
      const result = results[index]
      return {
        type: 'functionCall' as const,
        name,
        params: input,
        result: result?.isError ? { error: result.text } : result?.text,
        startsNewChunk: index === 0,
      }
    })
  return [textOf(message), ...calls].filter((part) => part !== '')
}

/** Here a call, its result and the answer that follows are all parts of one model turn. */
export function toChatHistory({ system, messages }: Prompt): ChatHistoryItem[] {
  const history: ChatHistoryItem[] = system ? [{ type: 'system', text: system }] : []

  function extendModelTurn(response: ChatModelResponse['response']) {
    const last = history.at(-1)
    if (last?.type === 'model') last.response.push(...response)
    else history.push({ type: 'model', response })
  }

  for (const [index, message] of messages.entries()) {
    if (message.role === 'assistant') extendModelTurn(toResponse(message, messages[index + 1]))
    else if (textOf(message)) history.push({ type: 'user', text: textOf(message) })
  }
  extendModelTurn([])
  return history
}
