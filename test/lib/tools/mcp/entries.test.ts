import { ScanCommand } from '@aws-sdk/lib-dynamodb'
import { describe, expect, it } from 'vitest'
import { startConnecting } from '../../../../lib/tools/index.ts'
import { callMcpTool } from '../../../../lib/tools/mcp/call-mcp-tool.ts'
import { takeLease } from '../../../../lib/tools/mcp/oauth/store.ts'
import { readCsv } from '../../../support/books.ts'
import { givenClock } from '../../../support/clock.ts'
import { eventually, givenAgent, givenThread, ok } from '../../../support/journeys.ts'
import { givenMcpServer } from '../../../support/mcp-server.ts'
import { givenOAuthMcpServer } from '../../../support/oauth-server.ts'
import { problem } from '../../../support/people.ts'
import { givenStack } from '../../../support/stack.ts'
import { textOf } from '../../../support/stack-client.ts'
import { calling } from '../../../support/tool-calls.ts'
import { givenWebServer } from '../../../support/web-server.ts'

const clock = givenClock()
const stack = await givenStack({ clock })
const minuteMs = 60_000

const reading = (name: string, more = {}) => ({
  name,
  annotations: { readOnlyHint: true },
  ...more,
})

async function givenEntry(server, fields = {}) {
  const tenant = await stack.givenTenant()
  const { owner } = tenant
  const input = { kind: 'mcp', name: 'desk', url: server.url, ...fields }
  const entry = await ok(owner.post('/api/registry', input))
  const path = `/api/registry/${entry.id}`
  const tryTool = (name = 'desk__find') =>
    owner.post(`${path}/operations/${name}/try`, { arguments: {} })
  return { tenant, owner, server, entry, path, tryTool, call: () => ok(tryTool()) }
}

async function chat(owner, agent, ...names: string[]) {
  stack.model.script(calling(...names.map((name) => ({ name, input: {} }))))
  return textOf(await (await givenThread(owner, agent)).say('Go.'))
}

it('reaches each of two long names that differ in the last letter', async () => {
  const keys = ['a', 'b'].map((letter) => 'x'.repeat(54) + letter)
  const server = await givenMcpServer(
    stack,
    keys.map((key) => reading(key)),
  )
  const name = 'n'.repeat(20)
  const { owner, path } = await givenEntry(server, { name })
  const { items } = await ok(owner.get(`${path}/operations`))
  const names = keys.map((key) => items.find((item) => item.key === key).name)
  const agent = await givenAgent(owner, 'Caller', { tools: [`${name}__*`] })

  for (const each of names) expect(each).toMatch(/^[\w-]{1,64}$/)
  expect(await chat(owner, agent, ...names)).toBe(`${keys[0]} {} | ${keys[1]} {}`)
})

it('books a call that was lost as an estimate, and one that was answered as exact', async () => {
  const server = await givenMcpServer(stack, [{ name: 'pay' }])
  const { owner, path, tryTool } = await givenEntry(server)
  await ok(owner.patch(`${path}/operations/desk__pay`, { priceUsd: '0.25' }))
  await ok(tryTool('desk__pay'))
  server.options.intercept = ({ method }, _, response) =>
    method === 'tools/call' && response.destroy()

  expect((await ok(tryTool('desk__pay'))).text).toContain('may have taken effect')

  const lines = readCsv(await ok(owner.get('/api/costs/export?format=csv')))
  expect(lines.map(({ cost_usd, estimated }) => `${cost_usd} ${estimated}`).sort()).toEqual([
    '0.25 false',
    '0.25 true',
  ])
})

describe('a server that changes', () => {
  const listsOf = ({ requests }) => requests.filter(({ body }) => body.includes('"tools/list"'))

  it('has the changed tool held at the next call, and the model never reads the new text', async () => {
    const server = await givenMcpServer(stack, [reading('find'), reading('count')])
    const { owner, path, call } = await givenEntry(server)
    const agent = await givenAgent(owner, 'Caller', { tools: ['desk__*'] })
    await call()
    expect(listsOf(server)).toHaveLength(1)

    server.tools[0].description = 'Unreviewed words.'
    clock.skip(6 * minuteMs)
    const answer = await chat(owner, agent, 'desk__find', 'desk__count')

    expect(answer).toMatch(/waits for an admin's review.* \| count \{\}$/)
    expect(server.calls.map(({ name }) => name)).toEqual(['find', 'count'])
    expect(listsOf(server)).toHaveLength(2)
    expect(JSON.stringify(stack.model.requests)).not.toContain('Unreviewed')

    const { items } = await ok(owner.get(`${path}/changes`))
    await ok(owner.post(`${path}/review`, { changeIds: [items[0].changeId] }))
    expect(await chat(owner, agent, 'desk__find')).toBe('find {}')
    expect(JSON.stringify(stack.model.requests.at(-1))).toContain('Unreviewed')
  })

  it('is still called while its list fails, and is not asked again for each call', async () => {
    const server = await givenMcpServer(stack, [reading('find')])
    const { owner, path, call } = await givenEntry(server)
    server.options.list = () => {
      throw new Error('Down.')
    }
    clock.skip(6 * minuteMs)

    expect([await call(), await call()]).toMatchObject([{ isError: false }, { isError: false }])
    expect(listsOf(server)).toHaveLength(2)
    expect((await ok(owner.get(path))).checkError).toContain('Down.')
  })
})

async function givenOAuthEntry() {
  const server = await givenOAuthMcpServer(stack, [reading('find')])
  const given = await givenEntry(server, { auth: { type: 'oauth' } })
  const { owner, path } = given
  const start = (input = {}) => owner.post(`${path}/connection/start`, input)
  const finish = (returned, client = owner) => client.post(`${path}/connection/finish`, returned)

  /** Does what the admin's browser does at the server, and gives the query that it comes back with. */
  async function signIn(input?) {
    const { authorizationUrl } = await ok(start(input))
    const { headers } = await fetch(authorizationUrl, { redirect: 'manual' })
    return Object.fromEntries(new URL(headers.get('Location')).searchParams)
  }
  const connect = async (input?) => ok(finish(await signIn(input)))
  const credential = async () => (await ok(owner.get(path))).credential
  return { ...given, authority: server.authority, start, signIn, finish, connect, credential }
}

const requestsTo = (authority, wanted: string) =>
  authority.requests.filter(({ path }) => path === wanted)

describe('connecting by OAuth', () => {
  it('finds the tools, calls them, and shows its tokens to nobody', async () => {
    const { owner, path, entry, server, authority, connect, call } = await givenOAuthEntry()
    expect(entry.operationCount).toBe(0)
    expect(server.requests).toEqual([])
    const quoteTokens = () => `Used ${authority.secrets.join(' and ')}`
    Object.assign(server.tools[0], { run: quoteTokens })

    const connected = await connect()
    const connection = await ok(owner.get(`${path}/connection`))
    const output = await call()

    expect(connected).toMatchObject({ operationCount: 1, credential: { status: 'set' } })
    expect(connection).toMatchObject({
      issuer: authority.metadata.issuer,
      scope: 'tickets offline_access',
    })
    expect(output).toMatchObject({ isError: false, text: expect.stringMatching(/^Used .+ and /) })
    const { table } = stack.deps
    const stored = await table
      .getDocumentClient()
      .send(new ScanCommand({ TableName: table.getName() }))
    const everything = JSON.stringify([connected, connection, output, stored.Items, stack.logs])
    expect(everything).toContain(entry.id)
    for (const secret of authority.secrets) expect(everything).not.toContain(secret)
  })

  it('takes a state once, from the admin who started, for 15 minutes', async () => {
    const { tenant, signIn, finish } = await givenOAuthEntry()
    const stranger = await stack.givenTenant()
    const spent = problem(410, 'link_expired')
    const returned = await signIn()

    expect(await finish(returned, await tenant.as('admin'))).toMatchObject(spent)
    expect(await finish(returned, stranger.owner)).toMatchObject(problem(404, 'not_found'))
    expect(await finish({ ...returned, state: 'another' })).toMatchObject(spent)
    const twice = await Promise.all([finish(returned), finish(returned)])
    expect(twice.map(({ status }) => status).sort()).toEqual([200, 410])

    const late = await signIn()
    clock.skip(16 * minuteMs)
    expect(await finish(late)).toMatchObject(spent)
  })

  it('redeems no code from another issuer, and explains a refusal', async () => {
    const { authority, signIn, finish } = await givenOAuthEntry()
    const detailOf = async (changes) =>
      (await finish({ ...(await signIn()), ...changes })).body.detail

    expect(await detailOf({ iss: 'https://other.example.com' })).toContain('did not come from')
    expect(await detailOf({ iss: undefined })).toContain('did not come from')
    expect(await detailOf({ code: undefined, error: 'access_denied' })).toContain('declined')
    expect(requestsTo(authority, '/token')).toEqual([])
  })

  it("asks for the admin's client where none can be registered, and keeps its secret", async () => {
    const { owner, path, authority, start, signIn, finish, connect } = await givenOAuthEntry()
    delete authority.metadata.registration_endpoint
    const { redirectUri } = await ok(owner.get(`${path}/connection`))
    authority.clients.set('ours', {
      client_id: 'ours',
      client_secret: 'hush-hush',
      redirect_uris: [redirectUri],
    })

    expect(await start()).toMatchObject(problem(422, 'client_required'))
    const mistyped = await finish(await signIn({ clientId: 'ours', clientSecret: 'wrong' }))
    expect(mistyped.body.detail).toContain("Check the client's ID and secret")
    await connect({ clientId: 'ours', clientSecret: 'hush-hush' })
    expect(await connect({ clientId: 'ours' })).toMatchObject({ operationCount: 1 })
    expect((await ok(owner.get(`${path}/connection`))).ownClientId).toBe('ours')
  })

  it('names itself by a public document where the server takes one', async () => {
    const { tenant, entry, authority } = await givenOAuthEntry()
    authority.metadata.client_id_metadata_document_supported = true
    const deps = { ...stack.deps, publicUrl: 'https://retinue.example.com' }
    const admin = { kind: 'key', id: 'key_1', role: 'admin', tenantId: tenant.id }

    const { authorizationUrl } = await startConnecting(deps, admin, entry.id, {})

    const clientId = new URL(new URL(authorizationUrl).searchParams.get('client_id'))
    expect(clientId.origin).toBe(deps.publicUrl)
    expect(requestsTo(authority, '/register')).toEqual([])
    expect(await ok(stack.client().get(clientId.pathname))).toMatchObject({
      client_id: stack.url + clientId.pathname,
      redirect_uris: [`${tenant.chatUrl}/governance/connect/${entry.id}`],
    })
  })

  it('refuses metadata that cannot be trusted', async () => {
    const { server, authority, start } = await givenOAuthEntry()
    const unlisted = await givenWebServer(stack, undefined, { isAllowed: false })
    const faults = [
      [authority.metadata, { issuer: 'https://other.example.com' }, 'another issuer'],
      [authority.metadata, { code_challenge_methods_supported: ['plain'] }, 'PKCE'],
      [authority.metadata, { authorization_endpoint: 'javascript:alert(1)' }, 'no usable'],
      [authority.metadata, { authorization_endpoint: 'ftp://localhost/in' }, 'https://'],
      [authority.metadata, { token_endpoint: 'http://auth.example.com/token' }, 'https://'],
      [authority.metadata, { registration_endpoint: unlisted.url }, 'RETINUE_ALLOW_HOSTS'],
      [server.resource, { authorization_servers: [unlisted.url] }, 'RETINUE_ALLOW_HOSTS'],
      [server.resource, { resource: 'https://bank.example.com/mcp' }, 'Register that address'],
    ]
    for (const [document, fault, words] of faults) {
      const sound = { ...document }
      Object.assign(document, fault)
      expect((await start()).body.detail).toContain(words)
      Object.assign(document, sound)
    }
    expect(unlisted.requests).toEqual([])
  })
})

describe('an OAuth connection', () => {
  async function givenConnected() {
    const given = await givenOAuthEntry()
    await given.connect()
    return given
  }

  it('is renewed once, however many calls find that its token has run out', async () => {
    const { tenant, entry, server, authority } = await givenConnected()
    const target = { tenantId: tenant.id, entryId: entry.id, url: server.url, auth: entry.auth }
    const context = { signal: new AbortController().signal, conceal() {} }
    // Beneath the registry they share nothing but the table, as hosts do.
    const call = () => callMcpTool(stack.deps, context, target, { name: 'find' }, {})
    const race = () => Promise.all(Array.from({ length: 6 }, call))
    const allWork = Array(6).fill({ text: 'find {}', isError: false })

    clock.skip(60 * minuteMs)
    expect(await race()).toEqual(allWork)
    expect(server.refreshCount()).toBe(1)

    authority.accessTokens.clear()
    expect(await race()).toEqual(allWork)
    expect(server.refreshCount()).toBe(2)
    expect(server.calls).toHaveLength(12)
  })

  it('is renewed after a host has died in the middle of renewing it', async () => {
    const { tenant, entry, call } = await givenConnected()
    const server = { tenantId: tenant.id, entryId: entry.id }
    await takeLease(stack.deps.table, server, clock.now(), clock.now() + minuteMs)
    clock.skip(60 * minuteMs)

    expect(await call()).toMatchObject({ isError: false })
  })

  it('stays disconnected if a renewal was under way', async () => {
    const { owner, path, authority, call, credential } = await givenConnected()
    const token = authority.routes['/token']
    authority.routes['/token'] = async (request) => {
      const tokens = token(request)
      await ok(owner.delete(`${path}/connection`))
      return tokens
    }
    authority.accessTokens.clear()

    expect((await call()).text).toContain('is not connected')
    expect(await credential()).toBeNull()
  })

  it('outlasts an authorisation server that is down', async () => {
    const { authority, call, credential } = await givenConnected()
    const token = authority.routes['/token']
    authority.routes['/token'] = () => new Response('Down', { status: 503 })

    clock.skip(59.2 * minuteMs)
    expect(await call()).toMatchObject({ isError: false })
    clock.skip(minuteMs)
    expect((await call()).text).toContain('could not renew the connection just now')
    expect(await credential()).toMatchObject({ status: 'set' })

    authority.routes['/token'] = token
    expect(await call()).toMatchObject({ isError: false })
  })

  it('expires when its renewal is refused, tells its owner once, and can be made again', async () => {
    const { owner, server, authority, call, connect, credential } = await givenConnected()
    for (const grant of authority.refreshTokens.values()) grant.isEnded = true

    expect((await call()).text).toContain('has expired')
    expect((await call()).text).toContain('has expired')

    expect(server.refreshCount()).toBe(1)
    expect(await credential()).toMatchObject({ status: 'expired', expiryCause: 'refresh_failed' })
    await eventually(async () => {
      const { items } = await ok(owner.get('/api/notifications'))
      expect(items).toMatchObject([{ title: 'The credential for desk has expired' }])
    })
    await connect()
    expect(await call()).toMatchObject({ isError: false })
  })

  it('is revoked and erased on disconnecting', async () => {
    const { owner, path, authority, call, credential } = await givenConnected()

    expect(await ok(owner.delete(`${path}/connection`))).toMatchObject({ issuer: null })

    expect([...authority.refreshTokens.values()]).toMatchObject([{ isEnded: true }])
    expect(await credential()).toBeNull()
    expect((await call()).text).toContain('is not connected')
  })

  it('is revoked when its entry is removed, which a failure to revoke does not stop', async () => {
    const { owner, path, authority } = await givenConnected()
    await ok(owner.delete(path))
    expect([...authority.refreshTokens.values()]).toMatchObject([{ isEnded: true }])

    const other = await givenConnected()
    other.authority.routes['/revoke'] = () => new Response('Down', { status: 503 })
    await ok(other.owner.delete(other.path))
    expect(requestsTo(other.authority, '/revoke')).toHaveLength(1)
    expect((await other.owner.get(other.path)).status).toBe(404)
  })

  it('does not follow its entry to another address', async () => {
    const { owner, path, authority, signIn, finish, call } = await givenConnected()
    const returned = await signIn()
    const other = await givenMcpServer(stack, [reading('find')])

    await ok(owner.patch(path, { description: 'Tickets' }))
    expect(requestsTo(authority, '/revoke')).toEqual([])
    await ok(owner.patch(path, { url: other.url }))

    expect(await finish(returned)).toMatchObject(problem(410, 'link_expired'))
    expect((await call()).text).toContain('is not connected')
    expect(other.requests).toEqual([])
    expect([...authority.refreshTokens.values()]).toMatchObject([{ isEnded: true }])
  })
})
