import { PassThrough } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { gunzipSync } from 'node:zlib'
import { getRequestListener } from '@hono/node-server'
import { Hono } from 'hono'
import Papa from 'papaparse'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { streamApp } from '../../../functions/aws/stream-app.ts'
import { roomForFile, sendCsv } from '../../../functions/http/send-csv.ts'
import { listen } from '../../../infra/local/listen.ts'
import { systemClock } from '../../../lib/kernel/index.ts'
import '../../support/lambda/awslambda.js'
import { toProxyEvent } from '../../support/lambda/proxy-format.ts'

const publicUrl = 'https://retinue.example.com'
/** The local host sets a deadline too, but lets a reply pass it. */
const unlimited = { deadlineMs: 0 }

function givenApp(source, name = 'costs.csv') {
  const deps = { clock: systemClock, log: { error: vi.fn() }, publicUrl }
  const app = new Hono().get('/', (c) => sendCsv(deps, c, { name, chunks: source() }))
  const get = (encoding: string, bindings = unlimited) =>
    app.request('/', { headers: { 'Accept-Encoding': encoding } }, bindings)
  return { app, deps, get }
}

async function* whole() {
  yield 'name,amount\r\n'
  yield 'Zoë,1\r\n'
}

async function* failing() {
  yield* whole()
  throw new Error('The table has gone.')
}

function endless(chunk = 'a,1\r\n'.repeat(1000)) {
  const state = { made: 0, isClosed: false }
  async function* source() {
    try {
      for (; ; state.made++) yield chunk
    } finally {
      state.isClosed = true
    }
  }
  return { state, source }
}

/** The bytes that a gateway would pass on, if it ended a broken reply as though it were whole. */
async function bytesBeforeBreak(response: Response) {
  const chunks = []
  const reading = async () => {
    for await (const chunk of response.body) chunks.push(chunk)
  }
  await expect(reading()).rejects.toThrow()
  return Buffer.concat(chunks)
}

async function settle() {
  for (let turn = 0; turn < 20; turn++) await setImmediate()
}

describe.each(['identity', 'gzip'])('with %s', (encoding) => {
  async function fetchLocally(source) {
    const { app } = givenApp(source)
    const server = await listen('127.0.0.1', 0)
    const options = { overrideGlobalObjects: false }
    server.serve(getRequestListener((request) => app.fetch(request, unlimited), options))
    onTestFinished(server.close)
    const response = await fetch(server.url, { headers: { 'Accept-Encoding': encoding } })
    return response.text()
  }

  async function invokeLambda(source) {
    const { app, deps } = givenApp(source)
    const request = new Request(publicUrl, { headers: { 'Accept-Encoding': encoding } })
    const sink = new PassThrough({ highWaterMark: 1024 })
    const context = { getRemainingTimeInMillis: () => 900_000 }
    return { sink, returned: streamApp(deps, app)(await toProxyEvent(request), sink, context) }
  }

  it('sends the whole file from the local host', async () => {
    expect(await fetchLocally(whole)).toBe('name,amount\r\nZoë,1\r\n')
  })

  it('breaks a download from the local host when its source fails', async () => {
    const quiet = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => quiet.mockRestore())

    await expect(fetchLocally(failing)).rejects.toThrow()
  })

  it("never ends Lambda's stream when its source fails", async () => {
    const { sink, returned } = await invokeLambda(failing)
    await returned

    expect(sink).toMatchObject({ destroyed: true, writableEnded: false })
  })

  it('makes no more than the client takes, and stops when it leaves', async () => {
    const { state, source } = endless()
    const reader = (await givenApp(source).get(encoding)).body.getReader()

    for (let count = 0; count < 3; count++) await reader.read()
    await settle()
    expect(state).toEqual({ made: 2, isClosed: false })

    await reader.cancel()
    expect(state.isClosed).toBe(true)
  })

  it("waits for Lambda's stream to drain", async () => {
    const { state, source } = endless()
    const { sink, returned } = await invokeLambda(source)

    await expect.poll(() => sink.writableNeedDrain && sink.readableLength >= 1024).toBe(true)
    await settle()
    expect(state.made).toBeLessThan(200)

    sink.destroy()
    await returned
    await expect.poll(() => state.isClosed).toBe(true)
  })
})

it('leaves a broken file saying so, in a line that parsers refuse', async () => {
  const { get, deps } = givenApp(failing)
  const text = String(await bytesBeforeBreak(await get('identity')))

  expect(text.split('\r\n').at(-1)).toContain('INCOMPLETE FILE')
  expect(Papa.parse(text, { delimiter: ',' }).errors).toMatchObject([{ code: 'MissingQuotes' }])
  expect(deps.log.error).toHaveBeenCalledOnce()
})

it('leaves a broken compressed file invalid, and not merely short', async () => {
  const bytes = await bytesBeforeBreak(await givenApp(failing).get('gzip'))

  expect(() => gunzipSync(bytes)).toThrow('invalid block type')
})

it("breaks off by itself before the host's limits would cut the file", async () => {
  const { get } = givenApp(endless().source)

  const late = await bytesBeforeBreak(
    await get('identity', { deadlineMs: Date.now() + 5000, mostReplyBytes: 2e8 }),
  )
  const long = await bytesBeforeBreak(
    await get('identity', { deadlineMs: Infinity, mostReplyBytes: 3e6 }),
  )

  expect(String(late)).toContain('INCOMPLETE FILE')
  expect(String(long)).toContain('INCOMPLETE FILE')
  expect(long.length).toBeLessThan(3e6)
})

it("keeps a file's name from acting on the header", async () => {
  const response = await givenApp(whole, 'a"; b\r\n/名.csv').get('identity')

  expect(response.headers.get('Content-Disposition')).toBe('attachment; filename="a-b-.csv"')
})

it('tells a route the room that Lambda has, and whether the client takes gzip', async () => {
  const app = new Hono().get('/', (c) => c.json(roomForFile(c)))
  async function roomWith(encoding: string) {
    const request = new Request(publicUrl, { headers: { 'Accept-Encoding': encoding } })
    const sink = new PassThrough()
    const context = { getRemainingTimeInMillis: () => 900_000 }
    await streamApp({ publicUrl }, app)(await toProxyEvent(request), sink, context)
    return JSON.parse(String(sink.read()).split('\0').at(-1))
  }

  expect(await roomWith('identity')).toEqual({ bytes: 198e6, isCompressed: false })
  expect(await roomWith('gzip')).toEqual({ bytes: 198e6, isCompressed: true })
})
