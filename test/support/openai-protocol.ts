import { createServer } from 'node:http'
import { text as readText } from 'node:stream/consumers'
import { lastTextOf } from './model-server-reply.ts'
import { findResponseFormatFault } from './output-schema-faults.ts'

const finishReasons = {
  end: 'stop',
  tool_use: 'tool_calls',
  max_tokens: 'length',
  filtered: 'content_filter',
  malformed: 'stop',
}

const dataUrl = /^data:(image\/(?:png|jpeg|gif|webp));base64,(.+)$/

const partsOf = ({ content }) => (Array.isArray(content) ? content : [{ text: content ?? '' }])

const imageUrlsOf = ({ messages }) =>
  messages.flatMap(partsOf).flatMap(({ image_url }) => image_url?.url ?? [])

function toImage(url) {
  const [, mediaType, base64] = dataUrl.exec(url) ?? []
  return { mediaType, base64 }
}

function read(body) {
  const messages = []
  for (const sent of body.messages.filter(({ role }) => role !== 'system')) {
    const role = sent.role === 'assistant' ? 'assistant' : 'user'
    if (messages.at(-1)?.role !== role) {
      messages.push({ role, text: '', toolCalls: [], toolResults: [] })
    }
    const message = messages.at(-1)
    if (sent.role === 'tool') {
      const isError = sent.content.startsWith('Error: ')
      const text = sent.content.replace(/^Error: /, '')
      message.toolResults.push({ callId: sent.tool_call_id, text, isError })
    } else {
      message.text += partsOf(sent)
        .flatMap(({ text }) => text ?? [])
        .join('\n\n')
    }
    for (const { id, function: call } of sent.tool_calls ?? []) {
      message.toolCalls.push({ id, name: call.name, input: JSON.parse(call.arguments) })
    }
  }
  return {
    system: body.messages.find(({ role }) => role === 'system')?.content ?? '',
    messages,
    lastText: lastTextOf(messages),
    tools: (body.tools ?? []).map((tool) => tool.function.name),
    images: imageUrlsOf(body).map(toImage),
    outputSchema: body.response_format?.json_schema.schema,
    maxTokens: body.max_tokens,
    streamed: body.stream === true,
  }
}

function findFault(body) {
  if (!(body.max_tokens >= 1)) return 'max_tokens must be at least 1.'
  if (body.tools?.length === 0) return "Invalid 'tools': empty array."
  if (body.tools?.some((tool) => !/^[\w-]{1,64}$/.test(tool.function.name))) {
    return "Invalid 'tools[].function.name': string does not match pattern."
  }
  if (imageUrlsOf(body).some((url) => !dataUrl.test(url))) return 'Invalid image URL.'
  const ofFormat = body.response_format && findResponseFormatFault(body.response_format)
  if (ofFormat) return ofFormat
  let unanswered = []
  for (const message of [...body.messages, { role: 'user', content: 'end' }]) {
    if (message.role === 'tool') {
      if (!unanswered.includes(message.tool_call_id)) return 'A tool message answers no tool call.'
      unanswered = unanswered.filter((id) => id !== message.tool_call_id)
      continue
    }
    if (unanswered.length > 0) return `These tool calls have no response: ${unanswered}.`
    if (!message.content && !message.tool_calls) return 'A message has no content.'
    unanswered = (message.tool_calls ?? []).map(({ id }) => id)
    if (unanswered.some((id) => id.length > 40)) return 'A tool call id is too long.'
  }
}

function sendJson(response, status, body) {
  response.writeHead(status, { 'content-type': 'application/json' })
  response.end(JSON.stringify(body))
}

function toUsage({ input, output, cacheRead, cacheWrite }) {
  const prompt_tokens = input + cacheRead + cacheWrite
  return {
    prompt_tokens,
    completion_tokens: output,
    total_tokens: prompt_tokens + output,
    prompt_tokens_details: { cached_tokens: cacheRead },
  }
}

async function stream(response, plan) {
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  const send = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\n\n`)
  const sendDelta = (delta, finish_reason = null) =>
    send({ object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] })

  sendDelta({ role: 'assistant', content: null })
  if (plan.reasoning) sendDelta({ reasoning_content: plan.reasoning })
  for await (const content of plan.chunks()) sendDelta({ content })
  if (plan.error) send({ error: { message: plan.error.message, code: plan.error.status } })
  if (plan.error || plan.cut) return response.end()

  for (const [index, { id, name, json }] of plan.toolCalls.entries()) {
    sendDelta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] })
    for (const part of [json.slice(0, 5), json.slice(5)]) {
      sendDelta({ tool_calls: [{ index, function: { arguments: part } }] })
    }
  }
  const { stopReason, usage } = plan.ending()
  sendDelta({}, finishReasons[stopReason])
  if (usage) send({ choices: [], usage: toUsage(usage) })
  response.end('data: [DONE]\n\n')
}

async function complete(response, plan) {
  const message = {
    role: 'assistant',
    content: await readText(plan.chunks()),
    reasoning: plan.reasoning,
    tool_calls: plan.toolCalls.map(({ id, name, json }) => ({
      id,
      type: 'function',
      function: { name, arguments: json },
    })),
  }
  const { stopReason, usage } = plan.ending()
  sendJson(response, 200, {
    object: 'chat.completion',
    choices: [{ index: 0, message, finish_reason: finishReasons[stopReason] }],
    usage: usage && toUsage(usage),
  })
}

export const openAiProtocol = {
  createServer,
  entry: (url) => ({ provider: 'openai', model: 'scripted', baseUrl: `${url}/v1` }),
  env: () => ({}),
  overflowMessage: 'the request exceeds the available context size, try increasing it',
  read,
  findFault,
  refuse: (response, code, message) => sendJson(response, code, { error: { code, message } }),
  stream,
  complete,
}
