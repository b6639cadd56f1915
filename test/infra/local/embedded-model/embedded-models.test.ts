import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import {
  createEmbeddedModels,
  defaultOffering,
} from '../../../../infra/local/embedded-model/index.ts'
import { listModels, parseOffering } from '../../../../lib/models/index.ts'
import { givenDatabase } from '../../../support/database.ts'
import { givenCaller } from '../../../support/model-server-caller.ts'
import { givenFileServer } from '../../../support/model-server-files.ts'

const { tables, folder } = await givenDatabase()
const brokenModel = Buffer.from('GGUF'.padEnd(1000, '\0'))

function given(env, dataFolder = join(folder, randomUUID())) {
  const embedded = createEmbeddedModels({ dataFolder, env })
  onTestFinished(() => embedded.dispose())
  const caller = givenCaller(tables, { offering: defaultOffering(env), embedded })
  return {
    ...caller,
    dataFolder,
    view: async () => (await listModels(caller.deps, caller.owner)).items[0],
  }
}

async function givenRefusingHub() {
  const hub = await givenFileServer(brokenModel)
  hub.answer = (response) => response.writeHead(403, { 'content-length': 0 }).end()
  return hub
}

it('starts to download by itself, and shows progress and a nominal price', async () => {
  const hub = await givenFileServer(brokenModel)
  hub.answer = (response, body) => response.write(body.subarray(0, 250))

  const { view } = given({ HF_ENDPOINT: hub.url, HF_TOKEN: 'token' })

  const status = { state: 'downloading', doneBytes: 250, totalBytes: 1000 }
  await vi.waitFor(async () => expect((await view()).status).toEqual(status), { timeout: 30_000 })
  expect((await view()).price).toMatchObject({ input: '1', output: '5', nominal: true })
  expect(hub.requests).toMatchObject([
    { path: expect.stringMatching(/^\/Qwen\/.+\/resolve\/main\//), authorization: 'Bearer token' },
  ])
})

it('lets a call wait for the download with no hold, and be cancelled', async () => {
  const hub = await givenFileServer(brokenModel)
  const stop = new AbortController()
  hub.answer = () => stop.abort()
  const { call, ledger, budget } = given({ RETINUE_EMBEDDED_MODEL: hub.url, HF_TOKEN: 'token' })

  await expect(call({ signal: stop.signal })).rejects.toMatchObject({ code: 'cancelled' })

  expect([await ledger(), (await budget()).heldUsd]).toEqual([[], '0'])
  expect(hub.requests).toEqual([{ path: '/', authorization: undefined }])
})

it('gives working offerings for Bedrock and Ollama when no model can be had', async () => {
  const hub = await givenRefusingHub()
  const { call, view, ledger } = given({ HF_ENDPOINT: hub.url })

  const { code, message } = await call().catch((error) => error)

  expect(code).toBe('model_unavailable')
  expect(message).toContain('answered 403')
  expect((await view()).status).toEqual({ state: 'unavailable', detail: message })
  const offerings = message.match(/\[\{.*?\}\]/gs).flatMap(parseOffering)
  expect(offerings.map(({ provider }) => provider)).toEqual(['bedrock', 'openai'])
  expect(await ledger()).toEqual([])
})

it('tries again at the next call, and never downloads a file twice', async () => {
  const hub = await givenRefusingHub()
  const env = { HF_ENDPOINT: hub.url }
  const { call, dataFolder } = given(env)
  await expect(call()).rejects.toThrow('could not be downloaded')
  hub.answer = undefined

  await expect(call()).rejects.toThrow('could not be loaded')
  await expect(given(env, dataFolder).call()).rejects.toThrow('could not be loaded')

  expect(hub.requests).toHaveLength(2)
})

it.each([
  [join(folder, 'missing.gguf'), 'There is no file at'],
  ['hf:Qwen/Qwen3-4B-GGUF:Q4_K_M', 'Write hf:owner/repository/file.gguf'],
])('says what is wrong with the model %s', async (name, message) => {
  await expect(given({ RETINUE_EMBEDDED_MODEL: name }).call()).rejects.toThrow(message)
})
