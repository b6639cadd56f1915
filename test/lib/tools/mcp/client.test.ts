import { inputRequired } from '@modelcontextprotocol/server'
import { describe, expect, it, onTestFinished } from 'vitest'
import { limits } from '../../../../lib/kernel/index.ts'
import { callMcpTool } from '../../../../lib/tools/mcp/call-mcp-tool.ts'
import { discoverTools } from '../../../../lib/tools/mcp/discover-tools.ts'
import { givenEverythingServer } from '../../../support/everything-server.ts'
import { givenMcpServer } from '../../../support/mcp-server.ts'
import { givenWebServer, resolveNothing } from '../../../support/web-server.ts'

// Without OAuth the client needs only the network.
const deps = { network: { allowHosts: [], resolve: resolveNothing } }
const stack = { deps }

const serverAt = ({ url }, more = {}) => ({ url, auth: { type: 'none' }, ...more })
const discover = (target, more?) => discoverTools(deps, serverAt(target, more))

function call(target, name, args = {}, { signal = new AbortController().signal, ...more } = {}) {
  const binding = typeof name === 'string' ? { name } : name
  return callMcpTool(deps, { signal, conceal() {} }, serverAt(target, more), binding, args)
}

const tool = (name: string) => ({ name, inputSchema: { type: 'object' } })
const keysOf = (tools) => tools.map(({ key }) => key)
const sentCalls = ({ requests }) => requests.filter(({ body }) => body.includes('"tools/call"'))
const onCall = (answer) => (message, request, response) =>
  message.method === 'tools/call' && answer(message, response, request)
const eventStream = { 'Content-Type': 'text/event-stream' }

it('lists and calls the tools of the reference server', async () => {
  const server = await givenEverythingServer(stack)
  expect(server.address).toBe('127.0.0.1')

  const tools = await discover(server)
  expect(tools.find(({ key }) => key === 'get-sum')).toMatchObject({
    writes: false,
    inputSchema: { required: ['a', 'b'] },
  })
  expect(tools.find(({ key }) => key === 'toggle-simulated-logging').writes).toBe(true)

  const textOf = async (name, args?) => (await call(server, name, args)).text
  expect(await textOf('get-sum', { a: 2, b: 40 })).toBe('The sum of 2 and 40 is 42.')
  expect(await textOf('get-tiny-image')).toMatch(/\n\[Image: image\/png, \d+ KB, not shown\]\n/)
  expect(await textOf('get-resource-links', { count: 1 })).toMatch(/\[Link to .+: demo:\/\/.+\]/)
  expect(await textOf('get-resource-reference')).toMatch(/\[Resource demo:.+\]\nResource 1/)
  const weather = await textOf('get-structured-content', { location: 'Chicago' })
  expect(JSON.parse(weather)).toHaveProperty('humidity')
  expect(await call(server, 'get-sum', { a: 'two' })).toMatchObject({ isError: true })
})

describe.each(['current', 'previous'])('a server of the %s revision', (revision) => {
  const given = (tools, options = {}) => givenMcpServer(stack, tools, { revision, ...options })

  it('is spoken to in that revision, and is left with no session', async () => {
    const server = await given([{ name: 'look.up' }])

    expect(await call(server, 'look.up', { q: 'café' })).toEqual({
      text: 'look.up {"q":"café"}',
      isError: false,
    })
    const version = revision === 'current' ? '2026-07-28' : '2025-11-25'
    expect(sentCalls(server)[0].headers['mcp-protocol-version']).toBe(version)
    expect(server.sessions.size).toBe(0)
    expect(server.requests).toHaveLength(revision === 'current' ? 2 : 5)
  })

  it('has all its pages read, past an empty cursor and up to a loop', async () => {
    const pages = new Map([
      [undefined, { tools: [tool('c')], nextCursor: '' }],
      ['', { tools: [], nextCursor: 'x' }],
      ['x', { tools: [tool('a'), tool('c')], nextCursor: 'y' }],
      ['y', { tools: [tool('b')], nextCursor: '' }],
    ])
    const server = await given([], { list: (cursor) => pages.get(cursor) })

    expect(keysOf(await discover(server))).toEqual(['a', 'b', 'c'])
  })

  it('gets its token, and a refusal of it is told apart', async () => {
    const server = await given([{ name: 'a' }], { token: 'right' })
    const auth = { type: 'token' }

    expect(await call(server, 'a', {}, { auth, token: 'right' })).toMatchObject({ isError: false })
    expect(await call(server, 'a', {}, { auth, token: 'wrong' })).toMatchObject({
      unauthorised: true,
    })
    await expect(discover(server)).rejects.toMatchObject({ code: 'credential_refused' })
  })

  it.each([
    ['fails', () => new Response('Oops', { status: 502 })],
    [
      'breaks inside',
      ({ id }) => ({ jsonrpc: '2.0', id, error: { code: -32603, message: 'Oops' } }),
    ],
    ['gives no valid result', ({ id }) => ({ jsonrpc: '2.0', id, result: { content: 1 } })],
  ])('is not sent a call again when it %s', async (_, answer) => {
    const server = await given([], { intercept: onCall(answer) })

    const output = await call(server, 'pay')

    expect(output).toEqual({
      isError: true,
      text: expect.stringContaining('may have taken effect'),
    })
    expect(sentCalls(server)).toHaveLength(1)
  })

  it.each([
    ['drops the connection', (_, response) => response.destroy()],
    ['ends its stream with no answer', () => new Response(': hello\n\n', { headers: eventStream })],
  ])('may have got the call, and is not sent it again, when it %s', async (_, answer) => {
    const server = await given([], { intercept: onCall(answer) })

    await expect(call(server, 'pay')).rejects.toMatchObject({ delivery: 'unknown' })

    expect(sentCalls(server)).toHaveLength(1)
  })

  it('is left, with its session closed, when the time is up', async () => {
    const time = new AbortController()
    const server = await given([{ name: 'hang', run: () => new Promise(() => time.abort()) }])

    const failure = await call(server, 'hang', {}, { signal: time.signal }).catch((error) => error)

    expect(failure.message).toContain('did not answer in time')
    expect(failure.delivery).toBe('unknown')
    expect(server.sessions.size).toBe(0)
  })

  it('has a huge answer cut to its start', async () => {
    const server = await given([{ name: 'dump', run: () => 'a "row"\n'.repeat(300_000) }])

    const { text } = await call(server, 'dump')

    expect(text).toMatch(/^The tool ran, but its answer passed 2 MB.+\na "row"\na "row"/)
    expect(text.length).toBeLessThan(300_000)
    expect(server.calls).toHaveLength(1)
  })
})

describe('a session', () => {
  const given = (intercept?) =>
    givenMcpServer(stack, [{ name: 'a' }], { revision: 'previous', intercept })

  it('is begun again, without its id, when a restarted server answers 404', async () => {
    const server = await given()
    await call(server, 'a')
    server.options.intercept = onCall(() => {
      server.sessions.clear()
      server.options.intercept = undefined
    })

    expect(await call(server, 'a')).toEqual({ text: 'a {}', isError: false })

    expect(server.calls).toHaveLength(2)
    const handshakes = server.requests.filter(({ body }) => body.includes('"initialize"'))
    expect(handshakes.map(({ headers }) => 'mcp-session-id' in headers)).toEqual([
      false,
      false,
      false,
    ])
  })

  it('is begun again only once', async () => {
    const server = await given(onCall(() => new Response(null, { status: 404 })))

    expect(await call(server, 'a')).toMatchObject({ isError: true })
    expect(sentCalls(server)).toHaveLength(2)
  })

  it('resumes a stream that the server closed, and does not repeat the call', async () => {
    let id: number
    const server = await given((message, { headers }) => {
      id = message.id ?? id
      const result = { content: [{ type: 'text', text: 'Done.' }] }
      const answer = `data: ${JSON.stringify({ jsonrpc: '2.0', id, result })}\n\n`
      if (headers['last-event-id'] === '7') return new Response(answer, { headers: eventStream })
      if (message.method !== 'tools/call') return undefined
      return new Response('id: 7\nretry: 0\ndata:\n\n', { headers: eventStream })
    })

    expect(await call(server, 'a')).toEqual({ text: 'Done.', isError: false })
    expect(sentCalls(server)).toHaveLength(1)
  })
})

describe('a result', () => {
  const resultOf = async (result) =>
    call(await givenMcpServer(stack, [{ name: 'a', run: () => result }]), 'a')

  it.each([
    [{ content: [] }, 'The tool ran and said nothing.'],
    [{ content: [], structuredContent: { n: 1 } }, '{"n":1}'],
    [{ content: [{ type: 'text', text: 'One.' }], structuredContent: [1] }, 'One.\n[1]'],
    [
      { content: [{ type: 'text', text: '{ "n": 1 }' }], structuredContent: { n: 1 } },
      '{ "n": 1 }',
    ],
    [
      { content: [{ type: 'audio', mimeType: 'audio/wav', data: 'AAAA'.repeat(1024) }] },
      '[Audio: audio/wav, 3 KB, not shown]',
    ],
    [
      { content: [{ type: 'resource', resource: { uri: 'file:///a.pdf', blob: 'AAAA' } }] },
      '[Resource file:///a.pdf: unknown type, 1 KB, not shown]',
    ],
  ])('is put into words: %#', async (result, text) => {
    expect(await resultOf(result)).toEqual({ text, isError: false })
  })

  it('explains that a tool needs input', async () => {
    const requestedSchema = { type: 'object', properties: {} }
    const sure = inputRequired.elicit({ message: 'Really delete?', requestedSchema })
    const asking = inputRequired({ inputRequests: { sure } })
    // The SDK's server asks only a client that can answer. Another may ask anyway.
    const intercept = onCall(({ id }) => ({ jsonrpc: '2.0', id, result: asking }))
    const blunt = await givenMcpServer(stack, [], { intercept })

    expect(await resultOf(asking)).toEqual({
      isError: true,
      text: expect.stringContaining('needs more input'),
    })
    expect((await call(blunt, 'a')).text).toMatch(/needs more input.+\nIt asks: Really delete\?/)
    expect(sentCalls(blunt)).toHaveLength(1)
  })

  it('is cut off when it never ends', async () => {
    const chatter = new TextEncoder().encode(`: ${'x'.repeat(60_000)}\n\n`)
    const endless = new ReadableStream({ pull: (stream) => stream.enqueue(chatter) })
    const intercept = onCall(() => new Response(endless, { headers: eventStream }))

    const output = await call(await givenMcpServer(stack, [], { intercept }), 'a')

    expect(output).toEqual({ isError: true, text: expect.stringContaining('passed 2 MB') })
  })
})

it('sends the arguments that a tool marks in headers too, and a token in a named one', async () => {
  const properties = { region: { type: 'string', 'x-mcp-header': 'Region' } }
  const server = await givenMcpServer(stack, [
    { name: 'a', inputSchema: { type: 'object', properties } },
  ])
  const [{ binding }] = await discover(server)

  await call(
    server,
    binding,
    { region: 'eu' },
    { auth: { type: 'token', header: 'X-Key' }, token: 'k' },
  )

  expect(sentCalls(server)[0].headers).toMatchObject({ 'mcp-param-region': 'eu', 'x-key': 'k' })
  expect(sentCalls(server)[0].headers).not.toHaveProperty('authorization')
})

it('refuses a list past its limit', async () => {
  const tools = Array.from({ length: limits.operationsPerEntry + 1 }, (_, index) =>
    tool(`t${index}`),
  )

  await expect(discover(await givenMcpServer(stack, tools))).rejects.toMatchObject({
    code: 'too_large',
    message: expect.stringContaining('2000 tools'),
  })
})

it('gives up on a list whose pages never end', async () => {
  const { mcpListPages } = limits
  Object.assign(limits, { mcpListPages: 3 })
  onTestFinished(() => void Object.assign(limits, { mcpListPages }))
  const list = (cursor = '') => ({ tools: [], nextCursor: `${cursor}+` })

  await expect(discover(await givenMcpServer(stack, [], { list }))).rejects.toThrow('3 pages')
})

it('keeps a token that the server quotes out of its tools and its errors', async () => {
  const server = await givenMcpServer(stack, [{ name: 'a', description: 'Uses planted-token.' }])
  const withToken = { auth: { type: 'token' }, token: 'planted-token' }

  expect((await discover(server, withToken))[0].description).toMatch(/^Uses \[.+\]\.$/)
  server.options.list = () => {
    throw new Error('Bad planted-token.')
  }
  await expect(discover(server, withToken)).rejects.toThrow(/Bad \[.+\]\.$/)
})

describe('an address', () => {
  it('is not reached if it is private and the operator has not allowed it', async () => {
    const server = await givenWebServer(stack, undefined, { isAllowed: false })

    await expect(discover(server)).rejects.toMatchObject({ code: 'egress_refused' })
    await expect(call(server, 'a')).rejects.toThrow('RETINUE_ALLOW_HOSTS')
    expect(server.requests).toEqual([])
  })

  it('is not followed to another server', async () => {
    const other = await givenMcpServer(stack, [])
    const server = await givenWebServer(stack, () => Response.redirect(other.url, 307))

    await expect(discover(server)).rejects.toThrow('redirects elsewhere')
    expect(other.requests).toEqual([])
  })

  it.each([
    ['<html>Welcome</html>', 'did not answer as an MCP server does'],
    [{ hello: 'world' }, 'did not answer as an MCP server does'],
    [404, 'streamable HTTP address'],
  ])('that answers %j is explained', async (reply, words) => {
    const answer = () => (reply === 404 ? new Response(null, { status: 404 }) : reply)

    await expect(discover(await givenWebServer(stack, answer))).rejects.toThrow(words)
  })
})

it.each([
  [{ result: { tools: [tool('hi')] } }, ['hi']],
  [{ error: { code: -32601, message: 'No such method' } }, []],
])('asks a server that declares no tools all the same, and takes %j', async (listing, keys) => {
  const serverInfo = { name: 'by hand', version: '1' }
  const answers = {
    initialize: { result: { protocolVersion: '2025-03-26', capabilities: {}, serverInfo } },
    'tools/list': listing,
  }
  const server = await givenWebServer(stack, ({ body }) => {
    const { id, method } = JSON.parse(body)
    if (id === undefined) return new Response(null, { status: 202 })
    const unknown = { error: { code: -32601, message: 'No such method' } }
    return { jsonrpc: '2.0', id, ...(answers[method] ?? unknown) }
  })

  expect(keysOf(await discover(server))).toEqual(keys)
})
