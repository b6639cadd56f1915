import type { ModelRequest } from '../provider.ts'
import type { Message } from '../schema.ts'

function toChatMessages({ role, content }: Message): object[] {
  const text = content
    .filter((block) => block.type === 'text')
    .map((block) => block.text)
    .join('\n\n')

  if (role === 'user') {
    const results = content
      .filter((block) => block.type === 'tool_result')
      .map((result) => ({
        role: 'tool',
        tool_call_id: result.callId,
        content: result.isError ? `Error: ${result.text}` : result.text,
      }))
    return text ? [...results, { role, content: text }] : results
  }

  const calls = content
    .filter((block) => block.type === 'tool_call')
    .map(({ id, name, input }) => ({
      id,
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    }))
  return [{ role, content: text || null, tool_calls: calls.length > 0 ? calls : undefined }]
}

export function toChatRequest(
  server: { model: string; url: URL },
  { prompt, maxOutputTokens }: ModelRequest,
  stream: boolean,
) {
  const system = prompt.system ? [{ role: 'system', content: prompt.system }] : []
  const tools = prompt.tools.map(({ name, description, inputSchema }) => ({
    type: 'function',
    function: { name, description, parameters: inputSchema },
  }))
  // Ollama reads only `max_tokens`, which OpenAI's own reasoning models refuse.
  const capField = server.url.hostname === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens'

  return {
    model: server.model,
    messages: [...system, ...prompt.messages.flatMap(toChatMessages)],
    tools: tools.length > 0 ? tools : undefined,
    [capField]: maxOutputTokens,
    stream,
    stream_options: stream ? { include_usage: true } : undefined,
  }
}
