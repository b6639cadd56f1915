import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { afterAll, onTestFinished } from 'vitest'
import type { Network } from '../../lib/tools/index.ts'

type WebRequest = {
  method: string
  /** The path and the query, as they were sent. */
  url: string
  path: string
  query: URLSearchParams
  headers: IncomingHttpHeaders
  body: string
  bytes: Buffer
}

/** With nothing returned, the handler answers through `response` itself, or never. */
type Handler = (request: WebRequest, response: ServerResponse) => unknown

type Options = {
  /** A host name for it, such as `api.example.test`, which the stack then resolves to loopback. */
  name?: string
  /** False leaves it out of the operator's `RETINUE_ALLOW_HOSTS`. */
  isAllowed?: boolean
}

/** Tests look no name up in the real DNS. */
export async function resolveNothing(hostname: string): Promise<string[]> {
  if (hostname === 'localhost') return ['127.0.0.1']
  throw Object.assign(new Error(`No test serves ${hostname}.`), { code: 'ENOTFOUND' })
}

function toResponse(reply: unknown) {
  if (reply instanceof Response) return reply
  return typeof reply === 'string' ? new Response(reply) : Response.json(reply)
}

async function send(reply: unknown, response: ServerResponse) {
  if (reply === undefined || reply === response) return
  const full = toResponse(reply)
  response.writeHead(full.status, [...full.headers].flat())
  for await (const chunk of full.body ?? []) {
    if (response.destroyed) return
    await new Promise((resolve) => response.write(chunk, resolve))
  }
  response.end()
}

function closeAtEnd(close: () => void) {
  try {
    onTestFinished(close)
  } catch {
    afterAll(close)
  }
}

/**
 * A loopback server that the stack's tools may reach, until the test ends (or the file, if it is
 * started at the top level). The handler returns a `Response`, text, or a value to send as JSON.
 */
export async function givenWebServer(
  stack: { deps: { network: Network } },
  handler: Handler = () => ({ ok: true }),
  { name = '127.0.0.1', isAllowed = true }: Options = {},
) {
  const requests: WebRequest[] = []
  const server = createServer(async (incoming, response) => {
    try {
      const { method = '', url = '', headers } = incoming
      const bytes = await buffer(incoming)
      const { pathname: path, searchParams: query } = new URL(`http://server${url}`)
      const request = { method, url, path, query, headers, body: bytes.toString(), bytes }
      requests.push(request)
      await send(await handler(request, response), response)
    } catch (error) {
      if (!response.headersSent) response.writeHead(500)
      response.end(String(error))
    }
  })
  function close() {
    server.close()
    server.closeAllConnections()
  }
  closeAtEnd(close)
  await once(server.listen(0, '127.0.0.1'), 'listening')

  const { port } = server.address() as { port: number }
  const host = `${name}:${port}`
  const { network } = stack.deps
  const { resolve } = network
  network.resolve = async (hostname) => (hostname === name ? ['127.0.0.1'] : resolve(hostname))
  if (isAllowed) network.allowHosts.push(host)
  return { url: `http://${host}`, host, port, requests, close }
}
