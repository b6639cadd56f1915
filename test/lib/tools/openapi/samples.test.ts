import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { dereference } from '@cfworker/json-schema'
import { expect, it } from 'vitest'
import { limits } from '../../../../lib/kernel/index.ts'
import { describeSamples } from '../../../support/samples.ts'
import { givenStack } from '../../../support/stack.ts'

const stack = await givenStack()
const { owner } = await stack.givenTenant()

async function operationsOf(id: string, cursor?: string) {
  const query = cursor ? `?cursor=${encodeURIComponent(cursor)}` : ''
  const { items, next } = (await owner.get(`/api/registry/${id}/operations${query}`)).body
  return next ? [...items, ...(await operationsOf(id, next))] : items
}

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
