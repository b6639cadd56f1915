import { gunzipSync } from 'node:zlib'
import { expect, it } from 'vitest'
import { createApiApp } from '../../../functions/api/app.ts'
import { givenStack } from '../../support/stack.ts'

const files = new Map([
  ['index.html', '<!doctype html>'],
  ['favicon.svg', '<svg/>'],
  ['assets/chat-1a2b.js', 'export {}'],
  ['assets/chat-1a2b.css', 'body{}'],
  ['assets/font-1a2b.woff2', 'wOF2'],
])
const pathsRead = []
const webAssets = {
  async read(path: string) {
    pathsRead.push(path)
    return files.has(path) ? Buffer.from(files.get(path)) : undefined
  },
}

const stack = await givenStack()
const { slug } = await stack.givenTenant()
const app = createApiApp({ ...stack.deps, webAssets })

it.each([
  ['/', 200],
  [`/t/${slug}`, 200],
  [`/t/${slug}/`, 200],
  [`/t/${slug}/settings/people`, 200],
  ['/t/unknown', 404],
  [`/t/${'x'.repeat(3000)}/sign-in`, 404],
])('answers a page address with the app and its status (%#)', async (path, status) => {
  const response = await app.request(path)

  expect(response.status).toBe(status)
  expect(response.headers.get('Content-Type')).toContain('text/html')
  expect(response.headers.get('Cache-Control')).toBe('no-cache')
  expect(await response.text()).toBe('<!doctype html>')
})

it.each([
  ['/assets/chat-1a2b.js', 'text/javascript', 'immutable'],
  ['/assets/chat-1a2b.css', 'text/css', 'immutable'],
  ['/assets/font-1a2b.woff2', 'font/woff2', 'immutable'],
  ['/favicon.svg', 'image/svg+xml', 'no-cache'],
])('serves %s as %s, %s', async (path, type, caching) => {
  const { headers } = await app.request(path)

  expect(headers.get('Content-Type')).toContain(type)
  expect(headers.get('Cache-Control')).toContain(caching)
})

it.each([
  ['gzip, deflate, br', true],
  ['br;q=1, gzip;q=0.5', true],
  ['gzip;q=0', false],
  ['br', false],
])('given Accept-Encoding %s, compresses: %s', async (encodings, compresses) => {
  const headers = { 'Accept-Encoding': encodings }
  const response = await app.request('/assets/chat-1a2b.js', { headers })
  const bytes = Buffer.from(await response.arrayBuffer())

  expect(response.headers.get('Content-Encoding')).toBe(compresses ? 'gzip' : null)
  expect(response.headers.get('Vary')).toBe('Accept-Encoding')
  expect(String(compresses ? gunzipSync(bytes) : bytes)).toBe('export {}')
})

it.each(['/assets/gone-1a2b.js', '/assets/..%2Findex.html', '/.hidden', '/api/nothing'])(
  'answers %s with a problem that no cache keeps',
  async (path) => {
    const response = await app.request(path)

    expect(await response.json()).toMatchObject({ status: 404, code: 'not_found' })
    expect(response.headers.get('Cache-Control')).toBe('no-store')
    expect(pathsRead.filter((read) => /(^|\/)\./.test(read))).toEqual([])
  },
)

it('allows pages no inline code, no other host and no frame', async () => {
  const { headers } = await app.request(`/t/${slug}`)
  const policy = headers.get('Content-Security-Policy')

  expect(policy.split('; ')).toEqual(
    expect.arrayContaining([
      "default-src 'none'",
      "script-src 'self'",
      "style-src 'self'",
      "frame-ancestors 'none'",
      "base-uri 'none'",
    ]),
  )
  expect(policy).not.toMatch(/unsafe|\*|http/)
  expect(headers.get('X-Content-Type-Options')).toBe('nosniff')
})
