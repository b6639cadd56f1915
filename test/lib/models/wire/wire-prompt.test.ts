import fc from 'fast-check'
import { expect, it } from 'vitest'
import { toConverseRequest } from '../../../../lib/models/providers/bedrock-request.ts'
import { bedrockTraits } from '../../../../lib/models/providers/bedrock-traits.ts'
import { toChatRequest } from '../../../../lib/models/providers/openai-request.ts'
import { toWirePrompt } from '../../../../lib/models/wire/wire-prompt.ts'
import { findConverseFault } from '../../../support/bedrock-faults.ts'
import {
  assistant,
  text,
  tool,
  toolCall,
  toolResult,
  user,
} from '../../../support/model-server-caller.ts'
import { openAiProtocol } from '../../../support/openai-protocol.ts'

const tools = [tool('weather')]
const asked = user(text('Oslo?'))
const sent = (messages, offered = tools) =>
  toWirePrompt({ system: '', tools: offered, messages }).messages

it('gives an empty tool result a stand-in', () => {
  const messages = sent([asked, assistant(toolCall('a', 'weather')), user(toolResult('a', ' '))])

  expect(messages[2]).toEqual(user(toolResult('a', '(no output)')))
})

it('answers a call that never got its result as interrupted', () => {
  const messages = sent([asked, assistant(toolCall('a', 'weather')), user(text('Hello?'))])

  const interrupted = toolResult('a', expect.stringContaining('interrupted'), true)
  expect(messages[2]).toEqual(user(interrupted, text('Hello?')))
})

it('puts the results of two calls in the one message that follows', () => {
  const calls = assistant(toolCall('a', 'weather'), toolCall('b', 'weather'))

  const messages = sent([asked, calls, user(toolResult('b', 'Rain')), user(toolResult('a', 'Sun'))])

  expect(messages).toEqual([asked, calls, user(toolResult('a', 'Sun'), toolResult('b', 'Rain'))])
})

it('retells tool use as text when no tool is offered', () => {
  const history = [asked, assistant(toolCall('a', 'weather')), user(toolResult('a', 'Sun'))]

  expect(sent(history, []).slice(1)).toEqual([
    assistant(text(expect.stringContaining('weather'))),
    user(text(expect.stringContaining('Sun'))),
  ])
})

it('replaces half a surrogate pair and keeps whole ones', () => {
  expect(sent([user(text('👋👋'.slice(0, 3)))])).toEqual([user(text('👋\uFFFD'))])
})

it('offers tools in one order, however they are given', () => {
  const offered = (...names) => toWirePrompt({ system: '', tools: names.map(tool), messages: [] })

  expect(offered('b', 'a')).toEqual(offered('a', 'b'))
})

const words = fc.constantFrom('', ' \n', 'Hello', '__proto__')
const ids = fc.constantFrom('a', 'b', '', 'call 1', 'x'.repeat(80))
const names = fc.constantFrom('weather', 'crm.find', '天気', 'y'.repeat(80))
const blocks = fc.oneof(
  words.map(text),
  fc.record({ type: fc.constant('reasoning'), text: words, signature: words }),
  fc.tuple(ids, names, fc.jsonValue({ maxDepth: 1 })).map((parts) => toolCall(...parts)),
  fc.tuple(ids, words, fc.boolean()).map((parts) => toolResult(...parts)),
)
const histories = fc.array(
  fc.record({
    role: fc.constantFrom('user', 'assistant'),
    content: fc.array(blocks, { maxLength: 4 }),
  }),
)
const toolLists = fc.uniqueArray(names).map((unique) => unique.map(tool))
const prompts = fc.record({ system: words, tools: toolLists, messages: histories })

it('makes any history one that both protocols accept', () => {
  const models = fc.constantFrom('anthropic.claude-opus-5', 'amazon.nova-pro-v1:0', 'meta.llama3')
  const property = fc.property(prompts, models, (prompt, model) => {
    const request = {
      prompt: toWirePrompt(prompt),
      maxOutputTokens: 10,
      labels: { call: 'call_1' },
    }
    const chat = toChatRequest({ model, url: new URL('http://127.0.0.1') }, request, true)

    expect(findConverseFault(toConverseRequest(model, bedrockTraits(model), request))).toBe(
      undefined,
    )
    expect(openAiProtocol.findFault(chat)).toBe(undefined)
  })
  fc.assert(property, { seed: 1, numRuns: 500 })
})

it('leaves what was sent before unchanged when a turn is added', () => {
  const property = fc.property(prompts, (prompt) => {
    const before = [...prompt.messages, asked]
    const earlier = sent(before, prompt.tools)
    const later = sent([...before, assistant(text('Sun')), asked], prompt.tools)

    expect(later.slice(0, earlier.length)).toEqual(earlier)
  })
  fc.assert(property, { seed: 1 })
})

it("mends half a character in a tool's description and in its schema", () => {
  const described = (description: string) => ({
    name: 'wave',
    description,
    inputSchema: { properties: { hand: { description } } },
  })

  const { tools } = toWirePrompt({
    system: '',
    tools: [described('👋👋'.slice(0, 3))],
    messages: [],
  })

  expect(tools).toEqual([described('👋\uFFFD')])
})
