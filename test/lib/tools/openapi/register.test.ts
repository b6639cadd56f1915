import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { dereference } from '@cfworker/json-schema'
import { expect, it } from 'vitest'
import { limits } from '../../../../lib/kernel/index.ts'
import { describeSamples } from '../../../support/samples.ts'
import { specOf } from '../../../support/specs.ts'
import { givenStack } from '../../../support/stack.ts'
import { givenWebServer, resolveNothing } from '../../../support/web-server.ts'

// It starts before the stack, so that only the operator's setting can allow it.
const api = await givenWebServer({ deps: { network: { allowHosts: [], resolve: resolveNothing } } })
const stack = await givenStack({ env: { RETINUE_ALLOW_HOSTS: `wiki.test:443, ${api.host}` } })
const { owner } = await stack.givenTenant()

async function operationsOf(id: string, cursor?: string) {
  const query = cursor ? `?cursor=${encodeURIComponent(cursor)}` : ''
  const { items, next } = (await owner.get(`/api/registry/${id}/operations${query}`)).body
  return next ? [...items, ...(await operationsOf(id, next))] : items
}

it('calls a private API only if RETINUE_ALLOW_HOSTS names it', async () => {
  const other = await givenWebServer(stack, undefined, { isAllowed: false })
  const spec = specOf({ '/pets/{id}': { get: {} } })
  async function tryAt(name: string, baseUrl: string) {
    const { body } = await owner.post('/api/registry', { kind: 'openapi', name, baseUrl, spec })
    const path = `/api/registry/${body.id}/operations/${name}__get_pets_id/try`
    return (await owner.post(path, { arguments: { id: 'a/b' } })).body
  }

  expect(await tryAt('near', `${api.url}/v1`)).toMatchObject({ text: '{"ok":true}' })
  expect(await tryAt('far', other.url)).toMatchObject({
    isError: true,
    text: expect.stringContaining('RETINUE_ALLOW_HOSTS'),
  })
  expect([...api.requests, ...other.requests]).toMatchObject([{ url: '/v1/pets/a%2Fb' }])
})

it('fetches a spec that no request could hold, and names the limit of a larger one', async () => {
  const spec = specOf({ '/pets': { get: {} } })
  const site = await givenWebServer(stack, ({ path }) => spec.padEnd(Number(path.slice(1))))
  const register = (name: string, sizeBytes: number) => {
    const specUrl = `${site.url}/${sizeBytes}`
    return owner.post('/api/registry', { kind: 'openapi', name, baseUrl: api.url, specUrl })
  }

  expect((await register('large', limits.requestBytes + 1)).body.operationCount).toBe(1)
  expect(await register('larger', limits.specBytes + 1)).toMatchObject({
    status: 413,
    body: { detail: expect.stringContaining('A spec may have 20 MB. Keep only') },
  })
})

describeSamples('openapi', 'real specs', (folder) => {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8')
  const expected: Record<string, { operationCount: number }> = JSON.parse(read('expected.json'))

  it.each(Object.keys(expected))('registers %s, with tools that a model can take', async (file) => {
    const [name] = file.split(/\W/)
    const { operationCount } = expected[file]
    const entry = { kind: 'openapi', name, baseUrl: 'https://api.example.test', spec: read(file) }

    const { status, body } = await owner.post('/api/registry', entry)

    expect({ status, body }).toMatchObject({ status: 201, body: { operationCount } })
    const operations = await operationsOf(body.id)
    expect(new Set(operations.map((operation) => operation.name)).size).toBe(operationCount)
    for (const { name: toolName, inputSchema } of operations) {
      expect(toolName).toMatch(/^[\w-]{1,64}$/)
      expect(inputSchema.type).toBe('object')
      expect(Object.keys(inputSchema.properties).join(' ')).toMatch(/^[\w. -]*$/)
      expect(Buffer.byteLength(JSON.stringify(inputSchema))).toBeLessThan(limits.apiSchemaBytes)

      const parts = dereference(inputSchema)
      const refs = Object.values(parts).flatMap((part) => part.__absolute_ref__ ?? [])
      expect(refs.filter((ref) => !parts[ref])).toEqual([])
    }
  })
})
