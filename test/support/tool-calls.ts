import { onTestFinished } from 'vitest'
import { limits } from '../../lib/kernel/index.ts'
import { nameIn, ok, resultsIn } from './journeys.ts'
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

/** A short time limit for tools in this process, until the test ends. */
export function givenToolSeconds(toolCallSeconds: number) {
  const usual = limits.toolCallSeconds
  Object.assign(limits, { toolCallSeconds })
  onTestFinished(() => {
    Object.assign(limits, { toolCallSeconds: usual })
  })
}

export const givenRule = (owner, effect: string, tool: string, fields = {}) =>
  ok(
    owner.post('/api/compliance/rules', {
      name: `${effect} ${tool}`,
      effect,
      tools: [tool],
      ...fields,
    }),
  )

/** The decision log, oldest first. */
export const decisionsOf = async (owner) =>
  (await ok(owner.get('/api/compliance/decisions'))).items.reverse()

/** The agent of that name makes the calls, and each one above it hands its task to its delegate. */
export const callingAs =
  (name: string, ...toolCalls) =>
  (request) => {
    const task = {
      name: request.tools.find((tool) => tool.startsWith('delegate__')),
      input: { task: 'Do it.' },
    }
    return calling(...(nameIn(request) === name ? toolCalls : [task]))(request)
  }
