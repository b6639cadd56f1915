import { expect, it } from 'vitest'
import { limits } from '../../../../lib/kernel/index.ts'
import { guardedFetch } from '../../../../lib/tools/network/guarded-fetch.ts'
import { callOperation } from '../../../../lib/tools/openapi/call-operation.ts'
import { bodyOf, schemaRef, toolOf } from '../../../support/specs.ts'
import { givenWebServer, resolveNothing } from '../../../support/web-server.ts'

const network = { allowHosts: [], resolve: resolveNothing }
const givenApi = (handler) => givenWebServer({ deps: { network } }, handler)

async function call(handler, tool = toolOf('GET /a'), args = {}) {
  const { url, requests } = await givenApi(handler)
  const target = { baseUrl: `${url}/v1`, auth: { type: 'bearer' }, token: 't', idempotencyKey: 'k' }
  const fetch = guardedFetch(network, { egress: ['127.0.0.1'] })
  return { requests, output: await callOperation(fetch, { ...target, ...tool }, args) }
}

const answer = (body: BodyInit | null, status: number, type: string, more = {}) =>
  new Response(body, { status, headers: { 'content-type': type, ...more } })

it("sets a path's id and a body's id apart, and sends nested nodes", async () => {
  const properties = { id: { type: 'integer' }, children: { items: schemaRef('Node') } }
  const components = { schemas: { Node: { properties, required: ['id'] } } }
  const tool = toolOf('PUT /items/{id}', bodyOf(schemaRef('Node')), { components })
  const body = { id: 2, children: [{ id: 3, children: [{ id: 4 }] }] }

  const { requests } = await call(() => 'Saved.', tool, { id: 1, body })

  expect(requests).toMatchObject([
    { method: 'PUT', url: '/v1/items/1', body: JSON.stringify(body) },
  ])
})

it.each([
  [
    'JSON with all its digits',
    answer('{\n "id": 12345678901234567891, "a": "b \\" c"}', 200, 'application/json'),
    { text: '{"id":12345678901234567891,"a":"b \\" c"}', isError: false },
  ],
  [
    'no body',
    new Response(null, { status: 204 }),
    { text: 'HTTP 204 No Content, with no body.', isError: false },
  ],
  [
    'the next page',
    answer('[]', 200, 'application/json', { link: '</a?page=2>; rel="next"' }),
    { text: 'HTTP 200 OK\nlink: </a?page=2>; rel="next"\n[]', isError: false },
  ],
  [
    'another charset',
    answer(Buffer.from('café', 'latin1'), 200, 'text/plain; charset=ISO-8859-1'),
    { text: 'café', isError: false },
  ],
  [
    'bytes that are no text',
    answer(Buffer.from([255, 254, 1]), 200, 'application/octet-stream'),
    { text: expect.stringContaining('application/octet-stream (3 bytes)'), isError: false },
  ],
  [
    "an error page's words",
    answer('<style>a{}</style><h1>Back at <b>noon</b></h1>', 503, 'text/html'),
    { text: 'HTTP 503 Service Unavailable\nBack at noon', isError: true },
  ],
  [
    'the start of a long error',
    answer(`Failed for ${'s'.repeat(5000)}`, 500, 'text/plain'),
    { text: expect.stringMatching(/^HTTP 500 .*\nFailed for s{1989}\n\[Cut short/), isError: true },
  ],
  [
    'a refused token',
    answer('{}', 401, 'application/json'),
    { text: expect.stringContaining('HTTP 401'), isError: true, unauthorised: true },
  ],
])('tells the model of %s', async (_, response, expected) => {
  expect((await call(() => response)).output).toEqual(expected)
})

it('stops reading an answer of 50 MB, and says how to get less', async () => {
  let sentMegabytes = 0
  async function* megabytes() {
    for (; sentMegabytes < 50; sentMegabytes++) yield Buffer.alloc(2 ** 20, 'row ')
  }

  const { output } = await call(() => answer(ReadableStream.from(megabytes()), 200, 'text/csv'))

  expect(output.text.slice(0, 200)).toMatch(/Ask for less.*\nrow row/)
  expect(output.text.length).toBeLessThan(limits.toolResponseBytes + 200)
  expect(sentMegabytes).toBeLessThan(50)
})

it('does not blame the token for the refusal of an origin that never saw it', async () => {
  const other = await givenApi(() => new Response(null, { status: 401 }))

  const { output } = await call(() => Response.redirect(other.url))

  expect(output).toEqual({ text: expect.stringContaining('HTTP 401'), isError: true })
})
