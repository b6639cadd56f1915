import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { sendFrames, sendJson } from '../../../support/bedrock-protocol.ts'
import { givenDatabase } from '../../../support/database.ts'
import {
  assistant,
  givenServedCaller,
  text,
  tool,
  toolResult,
  user,
} from '../../../support/model-server-caller.ts'
import { describeSamples } from '../../../support/samples.ts'

const { tables } = await givenDatabase()

const stopReasons = {
  end_turn: 'end',
  tool_use: 'tool_use',
  max_tokens: 'max_tokens',
  guardrail_intervened: 'guardrail',
}

const textOf = (parts) => parts.map((part) => part.text).join('')

async function givenRecording({ request, status, events, response, errorType }) {
  const streamsTools = request.operation === 'ConverseStream'
  const entry = { model: request.modelId, streamsTools }
  const caller = await givenServedCaller(tables, { protocol: 'bedrock', entry })
  caller.server.script(() => ({
    raw: (out) => (events ? sendFrames(out, events) : sendJson(out, status, response, errorType)),
  }))
  return caller
}

describeSamples('bedrock', 'recordings of Bedrock, through the real client', (folder) => {
  const read = (file) => JSON.parse(readFileSync(join(folder, file), 'utf8'))
  const expectations = read('expected.json')
  const files = readdirSync(folder).filter((file) => file !== 'expected.json')

  it.each(files.filter((file) => !expectations[file].error))('reads %s', async (file) => {
    const [recording, expected] = [read(file), expectations[file]]
    const { server, call, ledger } = await givenRecording(recording)
    const deltas = []

    const reply = await call({ tools: [tool('weather')], onDelta: (delta) => deltas.push(delta) })

    const blocks = (wanted) => reply.content.filter(({ type }) => type === wanted)
    expect(server.requests).toMatchObject([{ streamed: 'events' in recording }])
    expect(textOf(blocks('text'))).toBe(expected.text)
    expect(textOf(deltas.filter(({ kind }) => kind === 'text'))).toBe(expected.text)
    expect(textOf(blocks('reasoning'))).toBe(expected.reasoning ?? '')
    expect(blocks('tool_call').map(({ type, ...call }) => call)).toEqual(expected.toolCalls)
    expect(reply.stopReason).toBe(stopReasons[expected.stopReason])
    expect((await ledger())[0].quantities).toEqual({
      input: expected.usage.inputTokens,
      output: expected.usage.outputTokens,
      cacheRead: expected.usage.cacheReadInputTokens ?? 0,
      cacheWrite: expected.usage.cacheWriteInputTokens ?? 0,
    })
  })

  it.each(files.filter((file) => expectations[file].error))('reports %s', async (file) => {
    const { error } = expectations[file]
    const { call, ledger } = await givenRecording(read(file))

    await expect(call({ tools: [tool('weather')] })).rejects.toMatchObject({
      code: 'model_error',
      message: expect.stringContaining(error.message),
      cause: { name: error.type, $metadata: { httpStatusCode: error.status } },
    })
    expect(await ledger()).toMatchObject([{ amount: 0n }])
  })

  it('sends signed reasoning back exactly as Bedrock once accepted it', async () => {
    const { server, call } = await givenRecording(read('reasoning-tool-use.json'))
    const tools = [tool('get_user_country')]
    const { content } = await call({ tools })

    const result = toolResult(content.at(-1).id, 'Mexico')
    await call({ tools, messages: [user(text('Hello')), assistant(...content), user(result)] })

    const accepted = read('reasoning-tool-answer.json').request.body.messages[1]
    expect(server.requests[1].body.messages[1]).toEqual(accepted)
  })
})
