import { ok, resultsIn } from './journeys.ts'
import { givenWebServer } from './web-server.ts'

const text = { type: 'string' }
const json = (schema) => ({ required: true, content: { 'application/json': { schema } } })

const orderPaths = {
  '/orders/{id}': {
    get: {
      operationId: 'getOrder',
      summary: 'Get an order',
      parameters: [{ name: 'id', in: 'path', required: true, schema: text }],
      responses: {},
    },
  },
  '/refunds': {
    post: {
      operationId: 'refund',
      summary: 'Refund an order',
      requestBody: json({
        type: 'object',
        properties: { amount: { type: 'integer' }, note: text },
        required: ['amount'],
      }),
      responses: {},
    },
  },
}

export function registerApi(owner, baseUrl: string, { paths = orderPaths, ...fields } = {}) {
  const spec = JSON.stringify({ openapi: '3.1.0', info: { title: 'Shop', version: '1' }, paths })
  return ok(
    owner.post('/api/registry', { kind: 'openapi', name: 'shop', baseUrl, spec, ...fields }),
  )
}

/** A new tenant with the API `shop`, whose `getOrder` reads and whose `refund` writes. */
export async function givenShop(stack, handler?, fields?) {
  const tenant = await stack.givenTenant()
  const server = await givenWebServer(stack, handler)
  const entry = await registerApi(tenant.owner, server.url, fields)
  const operations = `/api/registry/${entry.id}/operations`
  return { ...tenant, server, entry, operations }
}

export const getOrder = (id = '7') => ({ name: 'shop__getOrder', input: { id } })
export const refund = (amount = 5, note?: string) => ({
  name: 'shop__refund',
  input: { body: { amount, note } },
})

/** A model that makes these calls in one reply, then answers with their results. */
export const calling =
  (...toolCalls) =>
  (request) => {
    const results = resultsIn(request)
    return results.length > 0
      ? { text: results.map(({ text }) => text).join(' | ') }
      : { toolCalls }
  }
