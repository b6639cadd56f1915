import type { Block, Message, ToolCall, ToolResult } from '../schema.ts'

const interrupted = 'The call was interrupted, and its outcome is unknown.'

const userSays = (text: string): Message => ({ role: 'user', content: [{ type: 'text', text }] })

const isToolBlock = (block: Block) => block.type === 'tool_call' || block.type === 'tool_result'

function asText(block: ToolCall | ToolResult): Block {
  if (block.type === 'tool_call') {
    const input = JSON.stringify(block.input ?? {})
    return { type: 'text', text: `(Called the tool ${block.name} with ${input})` }
  }
  const heading = block.isError ? 'The tool failed:' : 'The tool returned:'
  return { type: 'text', text: `${heading}\n${block.text}` }
}

function repairBlock(block: Block, role: Message['role'], offersTools: boolean): Block[] {
  switch (block.type) {
    case 'text':
      return block.text.trim() ? [block] : []
    case 'image':
      return [block]
    case 'reasoning':
      // Reasoning is signed together with the tools, and is needed only to go on using them.
      return offersTools && role === 'assistant' ? [block] : []
    case 'tool_call':
      return [offersTools && role === 'assistant' ? block : asText(block)]
    case 'tool_result': {
      const result = block.text.trim() ? block : { ...block, text: '(no output)' }
      return [offersTools && role === 'user' ? result : asText(result)]
    }
  }
}

function alternate(messages: Message[]): Message[] {
  const turns: Message[] = []
  for (const { role, content } of messages) {
    if (content.every((block) => block.type === 'reasoning')) continue
    const last = turns.at(-1)
    if (last?.role === role) last.content.push(...content)
    else turns.push({ role, content: [...content] })
  }
  return turns
}

/** One result for each call, in the calls' order, ahead of everything else. */
function answerCalls(calls: ToolCall[], content: Block[]): Block[] {
  const rest = [...content]
  const results = calls.map(({ id }): Block => {
    const index = rest.findIndex((block) => block.type === 'tool_result' && block.callId === id)
    const [result] = index === -1 ? [] : rest.splice(index, 1)
    return result ?? { type: 'tool_result', callId: id, text: interrupted, isError: true }
  })
  return [...results, ...rest.map((block) => (isToolBlock(block) ? asText(block) : block))]
}

/**
 * Makes any history one that every provider takes: roles alternate from user to user, no text is
 * blank, and each tool call has its result in the next message.
 */
export function repairHistory(messages: Message[], offersTools: boolean): Message[] {
  const turns = alternate(
    messages.map(({ role, content }) => ({
      role,
      content: content.flatMap((block) => repairBlock(block, role, offersTools)),
    })),
  )
  if (turns[0]?.role !== 'user') turns.unshift(userSays('(The conversation begins.)'))
  if (turns.at(-1)?.role !== 'user') turns.push(userSays('Continue.'))

  return turns.map((turn, index) => {
    if (turn.role === 'assistant') return turn
    const calls = turns[index - 1]?.content.filter((block) => block.type === 'tool_call') ?? []
    return { role: 'user', content: answerCalls(calls, turn.content) }
  })
}
