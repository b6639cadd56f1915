import { expect, it } from 'vitest'
import { listModels } from '../../../../lib/models/index.ts'
import { givenDatabase } from '../../../support/database.ts'
import { givenServedCaller, text, tool } from '../../../support/model-server-caller.ts'

const { tables } = await givenDatabase()
const given = (options?) => givenServedCaller(tables, options)

const keyed = { entry: { apiKeyEnv: 'MODEL_KEY' }, env: { MODEL_KEY: 'sk-very-secret' } }
const eventStream = { 'content-type': 'text/event-stream' }
const toEvents = (...choices) =>
  choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\r\n\r\n`).join('')

it('asks for usage, caps the output and sends the key', async () => {
  const { server, call } = await given(keyed)

  await call({ maxOutputTokens: 50_000 })

  expect(server.requests[0]).toMatchObject({
    body: { max_tokens: 1024, stream_options: { include_usage: true } },
    headers: { authorization: 'Bearer sk-very-secret' },
  })
})

it.each([400, 401])('keeps the key out of a %i that quotes it', async (status) => {
  const { server, call } = await given(keyed)
  server.script(() => ({ status, error: 'Incorrect key: sk-very-secret' }))

  const failure = await call().catch((error) => error)

  expect(failure.message).toContain('key')
  expect(failure.message).not.toContain('secret')
})

it.each([undefined, 'two\nlines'])(
  'names the variable of the key %j, and holds nothing',
  async (key) => {
    const { deps, owner, call, ledger } = await given({ ...keyed, env: { MODEL_KEY: key } })

    await expect(call()).rejects.toThrow('Set MODEL_KEY')

    expect((await listModels(deps, owner)).items[0].status.state).toBe('unavailable')
    expect(await ledger()).toEqual([])
  },
)

it('reads whole calls that all have index 0 and end with "stop"', async () => {
  const { server, call } = await given()
  const whole = (id, city) => {
    const called = { name: 'weather', arguments: JSON.stringify({ city }) }
    return { delta: { tool_calls: [{ index: 0, id, function: called }] } }
  }
  const thought = { delta: { reasoning: 'Two cities.' } }
  const body = toEvents(thought, whole('a', 'Oslo'), whole('b', 'Rome'), { finish_reason: 'stop' })
  server.script(() => ({ raw: (out) => out.writeHead(200, eventStream).end(body) }))

  expect(await call({ tools: [tool('weather')] })).toMatchObject({
    stopReason: 'tool_use',
    content: [
      { type: 'reasoning', text: 'Two cities.' },
      { id: 'a', input: { city: 'Oslo' } },
      { id: 'b', input: { city: 'Rome' } },
    ],
  })
})

it('keeps a whole reply whose connection drops before the usage', async () => {
  const { server, call } = await given()
  const body = toEvents({ delta: { content: 'Grüße 👋' }, finish_reason: 'stop' })
  server.script(() => ({
    raw: (out) => out.writeHead(200, eventStream).write(body, () => out.socket.end()),
  }))

  expect((await call()).content).toEqual([text('Grüße 👋')])
})

it.each([
  [2, [2000, 2000, 2000]],
  [60, []],
])('honours a Retry-After of %i seconds, or hands it on', async (seconds, expectedSleeps) => {
  const { server, call, sleeps } = await given()
  server.script(() => ({ raw: (out) => out.writeHead(429, { 'retry-after': seconds }).end() }))

  await expect(call()).rejects.toMatchObject({ retryAfterSeconds: seconds })

  expect(sleeps).toEqual(expectedSleeps)
})

it('points at baseUrl when a web page answers', async () => {
  const { server, call } = await given()
  const headers = { 'content-type': 'text/html' }
  server.script(() => ({ raw: (out) => out.writeHead(200, headers).end('<h1>Welcome</h1>') }))

  await expect(call()).rejects.toThrow('Check its baseUrl')

  expect(server.requests).toHaveLength(1)
})
