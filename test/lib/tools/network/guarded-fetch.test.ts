import { gzipSync } from 'node:zlib'
import { beforeEach, describe, expect, it } from 'vitest'
import { type Guard, guardedFetch } from '../../../../lib/tools/network/guarded-fetch.ts'
import type { Network } from '../../../../lib/tools/network/network.ts'
import { readUpTo } from '../../../../lib/tools/network/read-up-to.ts'
import { givenWebServer, resolveNothing } from '../../../support/web-server.ts'

// Every address here is a server of this file, so even a broken guard could reach nothing else.
let network: Network
beforeEach(() => {
  network = { allowHosts: [], resolve: resolveNothing }
})

type Rest = Parameters<typeof givenWebServer> extends [unknown, ...infer Others] ? Others : never
const givenServer = (...rest: Rest) => givenWebServer({ deps: { network } }, ...rest)
const fetchOf = (egress: string[], guard: Partial<Guard> = {}) =>
  guardedFetch(network, { egress, ...guard })
const redirectTo = (location: string, status = 302) =>
  new Response(null, { status, headers: { location } })
const failure = (code: string, words: string) => ({ code, message: expect.stringContaining(words) })

describe('the allow-list', () => {
  it('sends a request to a listed host, under the name in its URL', async () => {
    const server = await givenServer(() => ({ id: 1 }), { name: 'api.example.test' })

    const response = await fetchOf(['*.example.test'])(`${server.url}/items?a=1`, {
      method: 'POST',
      headers: { host: 'other.test', 'x-key': 'k' },
      body: 'héllo',
    })

    expect(await response.json()).toEqual({ id: 1 })
    expect(response.url).toBe(`${server.url}/items?a=1`)
    expect(server.requests).toMatchObject([
      { method: 'POST', body: 'héllo', headers: { host: server.host, 'x-key': 'k' } },
    ])
  })

  it('refuses an unlisted host that the operator allows, also under "*"', async () => {
    const server = await givenServer()

    for (const egress of [[], ['example.test'], ['127.0.0.1:1'], ['*']]) {
      await expect(fetchOf(egress)(server.url)).rejects.toMatchObject(
        failure('egress_refused', 'Nothing was sent.'),
      )
    }
    expect(server.requests).toEqual([])
  })

  it('refuses a password in the URL without repeating it', async () => {
    const server = await givenServer()

    const error = await fetchOf([server.host])(`http://me:hunter2@${server.host}`).catch((e) => e)

    expect(error).toMatchObject(failure('egress_refused', 'password'))
    expect(error.message).not.toContain('hunter2')
  })
})

describe('private addresses', () => {
  it.each(['127.0.0.1', '127.0.0.1.', '2130706433', '0x7f.1', '[::ffff:7f00:1]', 'localhost.'])(
    'refuses %s, though it is listed',
    async (spelling) => {
      const server = await givenServer(undefined, { isAllowed: false })

      await expect(fetchOf([spelling])(`http://${spelling}:${server.port}`)).rejects.toMatchObject(
        failure('egress_refused', 'RETINUE_ALLOW_HOSTS'),
      )
      expect(server.requests).toEqual([])
    },
  )

  it('refuses a name that resolves to one', async () => {
    const server = await givenServer(undefined, { name: 'inside.test', isAllowed: false })

    await expect(fetchOf(['inside.test'])(server.url)).rejects.toMatchObject(
      failure('egress_refused', 'private'),
    )
    expect(server.requests).toEqual([])
  })

  it('connects to the address that it checked, with no second look-up', async () => {
    const server = await givenServer(undefined, { name: 'once.test' })
    const answers = [['127.0.0.1']]
    network.resolve = async () => answers.pop() ?? []

    expect((await fetchOf([server.host])(server.url)).status).toBe(200)
    await expect(fetchOf([server.host])(server.url)).rejects.toMatchObject(
      failure('tool_unreachable', 'was not found'),
    )
  })
})

describe('redirects', () => {
  const secrets = { authorization: 'Bearer t', cookie: 'a=b', 'x-api-key': 'k' }

  it('keeps the headers and the body within one origin', async () => {
    const server = await givenServer(({ path }) => (path === '/' ? redirectTo('/b', 307) : 'done'))

    const init = { method: 'PUT', headers: secrets, body: 'data' }
    const response = await fetchOf([server.host])(server.url, init)

    expect(response).toMatchObject({ redirected: true, url: `${server.url}/b` })
    expect(server.requests[1]).toMatchObject(init)
  })

  it('takes no credential and no body to another origin', async () => {
    const other = await givenServer()
    const server = await givenServer(({ path }) => redirectTo(other.url, Number(path.slice(1))))
    const fetch = fetchOf([server.host, other.host])
    const init = { method: 'POST', headers: { ...secrets, accept: 'text/csv' }, body: 'data' }

    await fetch(`${server.url}/303`, init)
    await expect(fetch(`${server.url}/307`, init)).rejects.toMatchObject(
      failure('egress_refused', 'got the request'),
    )

    expect(other.requests).toMatchObject([
      { method: 'GET', body: '', headers: { accept: 'text/csv' } },
    ])
    for (const name of Object.keys(secrets)) {
      expect(other.requests[0].headers).not.toHaveProperty(name)
    }
  })

  it.each([
    [false, 'not among the allowed hosts'],
    [true, 'private'],
  ])('checks each one again (to public hosts: %s)', async (followsToPublicHosts, words) => {
    const other = await givenServer(undefined, { name: 'other.test' })
    const server = await givenServer(() => redirectTo(`${other.url}/?token=hunter2`))

    const error = await fetchOf([server.host], { followsToPublicHosts })(server.url).catch((e) => e)

    expect(error).toMatchObject(failure('egress_refused', words))
    expect(error.message).not.toContain('hunter2')
    expect(other.requests).toEqual([])
  })

  it('ends a loop, and hands a redirect back when asked to', async () => {
    const server = await givenServer(() => redirectTo('/'))
    const fetch = fetchOf([server.host])

    await expect(fetch(server.url)).rejects.toMatchObject(failure('egress_refused', 'at most'))
    expect(server.requests).toHaveLength(6)
    expect((await fetch(server.url, { redirect: 'manual' })).status).toBe(302)
  })
})

describe('bounds and failures', () => {
  it('counts bytes after decompression', async () => {
    const body = gzipSync(Buffer.alloc(2_000_000, 'a'))
    const headers = { 'content-encoding': 'gzip' }
    const server = await givenServer(() => new Response(body, { headers }))
    const get = (maxBytes: number) => fetchOf([server.host], { maxBytes })(server.url)

    await expect((await get(100_000)).text()).rejects.toMatchObject({ code: 'too_large' })
    for (const [bound, asked, length, isCut] of [
      [100_000, 100_000, 100_000, true],
      [2_000_000, 10, 10, true],
      [2_000_000, 2_000_000, 2_000_000, false],
    ] as const) {
      const read = await readUpTo(await get(bound), asked)
      expect([read.bytes.length, read.isCut]).toEqual([length, isCut])
    }
  })

  it('streams, and ends a body that stalls when the call is over', async () => {
    const server = await givenServer((_, response) => void response.write('first'))
    const call = new AbortController()

    const response = await fetchOf([server.host], { signal: call.signal })(server.url)
    const reader = response.body.getReader()
    expect(Buffer.from((await reader.read()).value).toString()).toBe('first')
    call.abort()

    await expect(reader.read()).rejects.toMatchObject(
      failure('tool_unreachable', 'did not answer in time. The request may have been received.'),
    )
  })

  it('gives up on a look-up that hangs', async () => {
    network.resolve = () => new Promise(() => {})

    await expect(fetchOf(['*'], { timeoutMs: 5 })('http://slow.test')).rejects.toMatchObject(
      failure('tool_unreachable', 'did not answer in time. Nothing was sent.'),
    )
  })

  it('says that a request may have arrived when the connection drops, and sends it once', async () => {
    const server = await givenServer((_, response) => response.destroy())

    const sending = fetchOf([server.host])(`${server.url}/?key=hunter2`, { method: 'POST' })

    await expect(sending).rejects.toMatchObject({
      message: `${server.host} closed the connection early. The request may have been received.`,
    })
    expect(server.requests).toHaveLength(1)
  })

  it('hands back the refusal of a request that has a body', async () => {
    const server = await givenServer(() => new Response('No.', { status: 401 }))

    const response = await fetchOf([server.host])(server.url, { method: 'POST', body: '{}' })

    expect([response.status, await response.text()]).toEqual([401, 'No.'])
    expect(server.requests).toHaveLength(1)
  })

  it('does not quote a header that cannot be sent', async () => {
    const server = await givenServer()

    const init = { headers: { authorization: 'hunter2\nx: y' } }
    const error = await fetchOf([server.host])(server.url, init).catch((e) => e)

    expect(error).toMatchObject(failure('egress_refused', 'Nothing was sent.'))
    expect(`${error.message} ${error.cause}`).not.toContain('hunter2')
  })
})
