import {
  isJSONRPCRequest,
  ProtocolErrorCode,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import { headersOf, type McpServer } from './server.ts'

const leastResumeDelayMs = 200

/** The `data` of the error that stands in for an answer which never came. No server can send it. */
export const streamEnded = Symbol('The stream ended')

/** Retinue listens to a server only for an answer, so it opens a stream only to resume one. */
const withoutListening =
  (fetch: typeof globalThis.fetch) => (url: string | URL, init?: RequestInit) => {
    const listens = init?.method === 'GET' && !new Headers(init.headers).has('Last-Event-ID')
    return listens ? Promise.resolve(new Response(null, { status: 405 })) : fetch(url, init)
  }

export function transportTo(server: McpServer, fetch: typeof globalThis.fetch) {
  const transport = new StreamableHTTPClientTransport(new URL(server.url), {
    fetch: withoutListening(fetch),
    requestInit: { headers: headersOf(server) },
    // The server chooses the delay, and may choose none.
    reconnectionScheduler(resume, delayMs) {
      const timer = setTimeout(resume, Math.max(delayMs, leastResumeDelayMs))
      return () => clearTimeout(timer)
    },
  })

  // The SDK waits out the whole time limit for a request whose stream has ended. An error fails it
  // at once, and is ignored where the real answer came first.
  const send = transport.send.bind(transport)
  transport.send = (message, options) => {
    if (!isJSONRPCRequest(message)) return send(message, options)
    const error = { code: ProtocolErrorCode.InternalError, message: 'Ended', data: streamEnded }
    const fail = () => transport.onmessage?.({ jsonrpc: '2.0', id: message.id, error })
    return send(message, { ...options, onRequestStreamEnd: fail })
  }
  return transport
}
