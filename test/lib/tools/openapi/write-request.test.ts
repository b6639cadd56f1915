import { describe, expect, it } from 'vitest'
import { writeRequest } from '../../../../lib/tools/openapi/request/write-request.ts'
import { bodyOf, toolOf } from '../../../support/specs.ts'

const swagger = { swagger: '2.0' }
const text = { type: 'string' }

function requestOf({ binding }, args: Record<string, unknown>, call: object = {}) {
  const defaults = { baseUrl: 'https://a.test', auth: { type: 'none' }, idempotencyKey: 'call-1' }
  const { url, init } = writeRequest({ ...defaults, binding, ...call }, args)
  const headers = Object.fromEntries(init.headers)
  return { target: url.pathname + url.search, url, headers, body: init.body?.toString(), init }
}

function withColor(where: string, fields: object, value: unknown, rest = {}) {
  const parameters = [{ name: 'color', in: where, ...fields }]
  const tool = toolOf(where === 'path' ? 'GET /{color}' : 'GET /', { parameters }, rest)
  return requestOf(tool, { color: value })
}

describe('parameters', () => {
  const values = ['blue', ['blue', 'black', 'brown'], { R: 100, G: 200, B: 150 }]

  // The style examples of OpenAPI 3.1.1, for a string, a list and an object. "-" is not defined.
  it.each([
    'path matrix false ;color=blue ;color=blue,black,brown ;color=R,100,G,200,B,150',
    'path matrix true ;color=blue ;color=blue;color=black;color=brown ;R=100;G=200;B=150',
    'path label false .blue .blue,black,brown .R,100,G,200,B,150',
    'path label true .blue .blue.black.brown .R=100.G=200.B=150',
    'path simple false blue blue,black,brown R,100,G,200,B,150',
    'path simple true blue blue,black,brown R=100,G=200,B=150',
    'header simple false blue blue,black,brown R,100,G,200,B,150',
    'header simple true blue blue,black,brown R=100,G=200,B=150',
    'query form false ?color=blue ?color=blue,black,brown ?color=R,100,G,200,B,150',
    'query form true ?color=blue ?color=blue&color=black&color=brown ?R=100&G=200&B=150',
    'query spaceDelimited false - ?color=blue%20black%20brown ?color=R%20100%20G%20200%20B%20150',
    'query pipeDelimited false - ?color=blue%7Cblack%7Cbrown ?color=R%7C100%7CG%7C200%7CB%7C150',
    'query deepObject true - - ?color%5BR%5D=100&color%5BG%5D=200&color%5BB%5D=150',
    'cookie form false color=blue color=blue,black,brown color=R,100,G,200,B,150',
  ])('%s', (row) => {
    const [where, style, explode, ...expected] = row.split(' ')
    const written = values.map((value, index) => {
      const { target, headers } = withColor(where, { style, explode: explode === 'true' }, value)
      return expected[index] === '-' ? '-' : (headers.color ?? headers.cookie ?? target.slice(1))
    })
    expect(written).toEqual(expected)
  })

  it.each([
    [undefined, 'color=a,b%2Cc'],
    ['ssv', 'color=a%20b%2Cc'],
    ['tsv', 'color=a%09b%2Cc'],
    ['pipes', 'color=a%7Cb%2Cc'],
    ['multi', 'color=a&color=b%2Cc'],
  ])('follow the collectionFormat %s', (collectionFormat, query) => {
    const fields = { type: 'array', collectionFormat }
    expect(withColor('query', fields, ['a', 'b,c'], swagger).target).toBe(`/?${query}`)
  })

  it.each([
    [{}, 'é /&+#%41', '?color=%C3%A9%20%2F%26%2B%23%2541'],
    [{ allowReserved: true }, 'é /:&+#%41%', '?color=%C3%A9%20/:%26%2B%23%41%25'],
    [{}, ['a', 'b'], '?color=a&color=b'],
    [{}, false, '?color=false'],
    [{}, '', '?color='],
    [{}, null, ''],
    [{ explode: false }, [], ''],
    [{ style: 'deepObject' }, { a: [{ b: 1 }] }, '?color%5Ba%5D%5B0%5D%5Bb%5D=1'],
    [{ content: { 'application/json': {} } }, { a: [1] }, '?color=%7B%22a%22%3A%5B1%5D%7D'],
  ])('write a query with %j of %j', (fields, value, query) => {
    expect(withColor('query', fields, value).url.search).toBe(query)
  })

  it('keep a value in its path segment, under the base URL', () => {
    const tool = toolOf('GET /files/{name}/raw?alt=media#v2')
    const call = { baseUrl: 'https://a.test/v1/?tenant=a' }

    expect(requestOf(tool, { name: '../a\\b?c#%2e' }, call).url.href).toBe(
      'https://a.test/v1/files/..%2Fa%5Cb%3Fc%23%252e/raw?tenant=a&alt=media',
    )
    for (const name of ['..', '.', '', null, ['..']]) {
      expect(() => requestOf(tool, { name }, call)).toThrow(/path/)
    }
    expect(() => withColor('path', { style: 'label' }, '.')).toThrow(/path/)
    expect(requestOf(toolOf('GET //b.test/x'), {}).url.host).toBe('a.test')
  })

  it('cannot add a header or a cookie', () => {
    expect(() => withColor('header', {}, 'a\r\nHost: b')).toThrow(/one line/)
    expect(withColor('cookie', {}, 'a; admin=1').headers.cookie).toBe('color=a%3B%20admin%3D1')
  })

  it('are not sent with an id that has lost digits', () => {
    expect(() => withColor('path', {}, 2 ** 60)).toThrow(/as a string/)
  })
})

describe('the token', () => {
  const parameters = [
    { name: 'X-Key', in: 'header' },
    { name: 'filter', in: 'query' },
  ]
  const tool = toolOf('GET /', { parameters })
  const args = { 'X-Key': 'forged', filter: { key: 'forged' } }

  it.each([
    [{ type: 'bearer' }, 'secret\n', { authorization: 'Bearer secret' }],
    [{ type: 'bearer' }, 'Bearer secret', { authorization: 'Bearer secret' }],
    [{ type: 'basic' }, 'me:secret', { authorization: `Basic ${btoa('me:secret')}` }],
    [{ type: 'header', name: 'x-KEY' }, 'secret', { 'x-key': 'secret' }],
    [{ type: 'header', name: 'X-Key', prefix: 'Bot' }, 'secret', { 'x-key': 'Bot secret' }],
    [{ type: 'header', name: 'Cookie', prefix: 'id=' }, 'secret', { cookie: 'id=secret' }],
  ])('goes as %j', (auth, token, headers) => {
    expect(requestOf(tool, args, { auth, token }).headers).toMatchObject(headers)
  })

  it('has a place that no argument can take', () => {
    const inQuery = { auth: { type: 'query', name: 'key' }, token: 'a&b' }
    expect(requestOf(tool, args, inQuery).target).toBe('/?key=a%26b')
    const inHeader = { auth: { type: 'header', name: 'X-Key' } }
    expect(requestOf(tool, args, inHeader).headers).not.toHaveProperty('x-key')
  })
})

describe('bodies', () => {
  it('go with an idempotency key, which a read lacks', () => {
    expect(requestOf(toolOf('DELETE /'), {}).headers['idempotency-key']).toBe('call-1')
    expect(requestOf(toolOf('GET /'), {}).headers).not.toHaveProperty('idempotency-key')
  })

  it.each([
    [['application/xml', 'application/json'], 'application/json'],
    [
      ['application/json-patch+json', 'application/merge-patch+json'],
      'application/merge-patch+json',
    ],
    [['*/*'], 'application/json'],
  ])('choose among %j', (offered, sent) => {
    const content = Object.fromEntries(offered.map((type) => [type, { schema: {} }]))
    expect(
      requestOf(toolOf('PATCH /', { requestBody: { content } }), { body: { a: null } }),
    ).toMatchObject({
      headers: { 'content-type': sent },
      body: '{"a":null}',
    })
  })

  it('send text as it is', () => {
    expect(requestOf(toolOf('PUT /', bodyOf(text, 'text/csv')), { body: 'a,"é"' })).toMatchObject({
      headers: { 'content-type': 'text/csv' },
      body: 'a,"é"',
    })
  })

  it('write a form as its encoding says', () => {
    const encoding = { ids: { explode: false }, meta: { style: 'deepObject' } }
    const tool = toolOf('POST /', bodyOf({}, 'application/x-www-form-urlencoded', encoding))
    const body = {
      to: '+1 &',
      tag: ['a', 'b'],
      ids: [1, 2],
      meta: { k: 'v' },
      at: { x: 1 },
      no: null,
    }

    expect(requestOf(tool, { body }).body).toBe(
      'to=%2B1%20%26&tag=a&tag=b&ids=1,2&meta%5Bk%5D=v&at=%7B%22x%22%3A1%7D',
    )
  })

  it('write the formData of 2.0', () => {
    const parameters = [{ name: 'ids', in: 'formData', type: 'array', items: text }]
    expect(
      requestOf(toolOf('POST /', { parameters }, swagger), { body: { ids: ['a', 'b'] } }),
    ).toMatchObject({
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: 'ids=a,b',
    })
  })

  it('write multipart that another parser reads', async () => {
    const file = { type: 'string', format: 'binary' }
    const schema = { properties: { note: file, scans: { type: 'array', items: file } } }
    const encoding = { note: { contentType: 'text/markdown, text/plain' } }
    const scans = [{ filename: 'a"\r\n.png', base64: '/wA=', mediaType: 'image/png' }]
    const tool = toolOf('POST /', bodyOf(schema, 'multipart/form-data', encoding))

    const { init, body } = requestOf(tool, {
      body: { note: '# é', scans, at: { x: 1 }, n: [1, 2] },
    })

    const form = await new Response(init.body, { headers: init.headers }).formData()
    const [note, scan] = [form.get('note'), form.get('scans')] as File[]
    expect([note.type, await note.text()]).toEqual(['text/markdown', '# é'])
    expect([scan.name, scan.type]).toEqual([scans[0].filename, 'image/png'])
    expect([...new Uint8Array(await scan.arrayBuffer())]).toEqual([255, 0])
    expect(form.getAll('n')).toEqual(['1', '2'])
    expect(body).toContain('name="at"\r\nContent-Type: application/json\r\n\r\n{"x":1}\r\n')
  })
})
