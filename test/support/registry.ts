import { randomUUID } from 'node:crypto'
import { ScanCommand } from '@aws-sdk/lib-dynamodb'
import { openPinnedTools, pinTools } from '../../lib/tools/index.ts'
import { ok } from './journeys.ts'

const id = { name: 'id', in: 'path', required: true, schema: { type: 'integer' } }

export const orderPaths = {
  '/orders': {
    get: { operationId: 'listOrders', summary: 'List the orders' },
    post: { operationId: 'createOrder', summary: 'Place an order' },
  },
  '/orders/{id}': { get: { operationId: 'getOrder', summary: 'Read one', parameters: [id] } },
}

export const aSpec = (paths: object = orderPaths, more = {}) =>
  JSON.stringify({ openapi: '3.1.0', info: { title: 'Shop', version: '1' }, paths, ...more })

export const anApi = (fields = {}) => ({
  kind: 'openapi',
  name: 'shop',
  baseUrl: 'https://shop.example.com',
  spec: aSpec(),
  ...fields,
})

export const givenApi = (admin, fields = {}) => ok(admin.post('/api/registry', anApi(fields)))

/** The tools that a run with these grants would be offered, by name, each ready to be called. */
export async function toolsFor({ deps }, tenant, grants: string[], agent = null) {
  const tools = await openPinnedTools(deps, tenant.id, await pinTools(deps, tenant.id, grants))
  const context = () => ({
    ...{ agent, egress: [], knownUrls: [], idempotencyKey: randomUUID() },
    signal: new AbortController().signal,
    conceal() {},
  })
  return Object.fromEntries(
    tools.map((tool) => [
      tool.name,
      { ...tool, call: (args = {}) => tool.run(deps, context(), args) },
    ]),
  )
}

/** Every item of the table that belongs to the tenant, as text. */
export async function storedOf({ deps: { table } }, tenant): Promise<string[]> {
  const client = table.getDocumentClient()
  const items = []
  let ExclusiveStartKey: object | undefined
  do {
    const page = await client.send(
      new ScanCommand({ TableName: table.getName(), ExclusiveStartKey }),
    )
    items.push(...page.Items)
    ExclusiveStartKey = page.LastEvaluatedKey
  } while (ExclusiveStartKey)
  return items.filter(({ pk }) => pk.includes(tenant.id)).map((item) => JSON.stringify(item))
}
