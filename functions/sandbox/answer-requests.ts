import { RetinueError } from '../../lib/kernel/index.ts'
import { type CodeJob, guardedFetch, type Network } from '../../lib/tools/index.ts'
import type { Bounds } from './bounds.ts'
import type { WebAnswer, WebRequest } from './messages.ts'

type Reach = { network: Network; bounds: Bounds; signal: AbortSignal }

const readingMethods = ['GET', 'HEAD', 'OPTIONS']

/** Makes a job's requests for it, through the guard. The runner itself opens no connection. */
export function answerRequests({ egress, onlyReads }: CodeJob, { network, bounds, signal }: Reach) {
  const fetch = guardedFetch(network, {
    egress: egress ?? [],
    signal,
    maxBytes: bounds.requestBytes,
  })
  let count = 0

  function refusalOf({ method, body }: WebRequest) {
    if (!egress) return 'The sandbox is offline. A builder can let it reach listed hosts.'
    if (++count > bounds.requests) return `One run may make ${bounds.requests} requests at most.`
    if (onlyReads && !readingMethods.includes(method.toUpperCase())) {
      return `This code may only read, with ${readingMethods.join(', ')}. To send more takes a registry's tool, or a script whose header says @writes.`
    }
    if (body && body.length > bounds.requestBytes) {
      return `A request's body may have ${bounds.requestBytes} bytes at most.`
    }
    return undefined
  }

  async function send({ url, method, headers, body, followsRedirects }: WebRequest) {
    const redirect = followsRedirects ? 'follow' : 'manual'
    const response = await fetch(url, {
      method,
      headers,
      body: body && Buffer.from(body),
      redirect,
    })
    return {
      url: response.url,
      status: response.status,
      statusText: response.statusText,
      headers: [...response.headers],
      body: new Uint8Array(await response.arrayBuffer()),
    }
  }

  return async (request: WebRequest): Promise<WebAnswer> => {
    const refusal = refusalOf(request)
    if (refusal) return { refusal }
    return send(request).catch((error) => ({
      // Any other message may quote a header, and with it a secret.
      refusal: error instanceof RetinueError ? error.message : 'The URL or a header is not valid.',
    }))
  }
}
