import { afterAll, describe, expect, it } from 'vitest'
import {
  createEmbeddedModels,
  defaultOffering,
} from '../../../../infra/local/embedded-model/index.ts'
import { describeOutput, providerSchemaOf, readOutput } from '../../../../lib/skills/index.ts'
import { givenDatabase } from '../../../support/database.ts'
import {
  assistant,
  givenCaller,
  text,
  tool,
  toolCall,
  toolResult,
  user,
} from '../../../support/model-server-caller.ts'

const modelName = process.env.RETINUE_TEST_MODEL
const { tables, folder } = await givenDatabase()
const textOf = ({ content }) => content.map((block) => block.text ?? '').join('')

describe.skipIf(!modelName)('the real model in RETINUE_TEST_MODEL', { timeout: 600_000 }, () => {
  const env = { ...process.env, RETINUE_EMBEDDED_MODEL: modelName }
  const embedded = createEmbeddedModels({ dataFolder: folder, env })
  const offering = [{ ...defaultOffering(env)[0], contextTokens: 2048, maxOutputTokens: 64 }]
  const given = () => givenCaller(tables, { offering, embedded })
  afterAll(() => embedded.dispose())

  it('holds a conversation, and reads its start only once though other calls come between', async () => {
    const { call, ledger } = given()
    const system = 'You are a geography teacher. Answer in one short sentence.'
    const asked = user(text('What is the capital of France?'))
    let streamed = ''

    const first = await call({ system, messages: [asked], onDelta: (d) => (streamed += d.text) })
    await call({ system: 'Write a title.', maxOutputTokens: 2 })
    const messages = [asked, assistant(...first.content), user(text('And of Italy?'))]
    const second = await call({ system, messages })

    expect(streamed).toContain('Paris')
    expect(textOf(second)).toContain('Rome')
    const rows = await ledger()
    expect(rows[0].quantities.output).toBeGreaterThan(0)
    expect(rows[2].quantities.cacheRead).toBeGreaterThanOrEqual(first.measure.inputTokens)
    expect(rows.filter((row) => row.estimated || row.amount > row.held)).toEqual([])
  })

  it('calls a tool and answers from its result', async () => {
    const { call } = given()
    const prompt = { system: 'Use your tools to answer.', tools: [tool('get_weather')] }
    // The earlier exchange shows the form of a call to a model whose template has none.
    const messages = [
      user(text('What is the weather in Rome?')),
      assistant(toolCall('a', 'get_weather', { city: 'Rome' })),
      user(toolResult('a', 'Sun, 30 degrees')),
      assistant(text('It is sunny in Rome, at 30 degrees.')),
      user(text('What is the weather in Oslo?')),
    ]

    const { content } = await call({ ...prompt, messages })
    expect(content.at(-1)).toMatchObject({ name: 'get_weather', input: { city: 'Oslo' } })

    const result = user(toolResult(content.at(-1).id, 'Snow, 17 degrees below zero'))
    const answer = await call({ ...prompt, messages: [...messages, assistant(...content), result] })
    expect(textOf(answer)).toContain('17')
  })

  it('follows a reference in a schema, and invents no optional argument', async () => {
    const properties = { place: { $ref: '#/$defs/Place' }, stationId: { type: 'integer' } }
    const Place = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] }
    const inputSchema = { type: 'object', properties, required: ['place'], $defs: { Place } }
    const tools = [{ ...tool('get_weather'), inputSchema }]
    const messages = [
      user(text('What is the weather in Rome?')),
      assistant(toolCall('a', 'get_weather', { place: { city: 'Rome' }, stationId: null })),
      user(toolResult('a', 'Sun, 30 degrees')),
      assistant(text('It is sunny in Rome, at 30 degrees.')),
      user(text('What is the weather in Oslo?')),
    ]

    const { content } = await given().call({ system: 'Use your tools to answer.', tools, messages })

    expect(content.at(-1).input).toEqual({ place: { city: 'Oslo' }, stationId: null })
  })

  const words = { type: 'list', schema: { type: 'string' } }
  const place = {
    type: 'structured',
    schema: { properties: { country: { type: ['string', 'null'] } }, required: ['country'] },
  }

  it.each([
    ['Name the capitals of Italy and France.', words, expect.arrayContaining(['Rome'])],
    ['Is Rome in Italy? Explain.', { type: 'boolean' }, true],
    ['Tell me of Rome.', place, { country: 'Italy' }],
  ])('answers "%s" in the shape of its output', async (question, output, value) => {
    const { call } = given()
    const asked = { system: describeOutput(output), tools: [], messages: [user(text(question))] }

    const reply = await call({ prompt: { ...asked, outputSchema: providerSchemaOf(output) } })

    expect(reply.stopReason).toBe('end')
    expect(readOutput(output, textOf(reply))).toEqual({ value })
  })

  it('stops when cancelled, and then keeps to its output cap', async () => {
    const { call } = given()
    const messages = [user(text('Tell a long story.'))]
    const stop = new AbortController()

    const cancelled = call({ messages, signal: stop.signal, onDelta: () => stop.abort() })

    await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' })
    expect((await call({ messages, maxOutputTokens: 3 })).stopReason).toBe('max_tokens')
  })

  it('refuses, at no cost, a prompt that is longer than its context', async () => {
    const { call, budget } = given()

    const calling = call({ messages: [user(text('word '.repeat(5000)))] })

    await expect(calling).rejects.toMatchObject({ code: 'context_exceeded' })
    expect((await budget()).spentUsd).toBe('0')
  })
})
