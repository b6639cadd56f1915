import { isIP, type LookupFunction } from 'node:net'
import { Agent, fetch } from 'undici'
import type { Outgoing } from './outgoing.ts'

export type Answer = Pick<Response, 'status' | 'headers' | 'body'>

const answerWith =
  (addresses: string[]): LookupFunction =>
  (_hostname, _options, callback) =>
    process.nextTick(
      callback,
      null,
      addresses.map((address) => ({ address, family: isIP(address) })),
    )

/**
 * Sends one request to addresses that were checked. A second look-up could give others, and a
 * shared pool could hold a socket to others, so each request has a connection of its own.
 */
export async function sendPinned(
  { url, method, headers, body }: Outgoing,
  options: { addresses: string[]; signal: AbortSignal; onConnect(): void },
): Promise<Answer> {
  const dispatcher = new Agent({
    connect: { lookup: answerWith(options.addresses), autoSelectFamily: true },
  })
  dispatcher.on('connect', options.onConnect)
  try {
    const response = await fetch(url, {
      method,
      headers: [...headers],
      body,
      redirect: 'manual',
      signal: options.signal,
      dispatcher,
    })
    return {
      status: response.status,
      headers: new Headers([...response.headers]),
      // Node's web streams and the DOM's are one class with two declarations.
      body: response.body as Answer['body'],
    }
  } finally {
    // This waits for the body to be read or cancelled.
    dispatcher.close().catch(() => {})
  }
}
