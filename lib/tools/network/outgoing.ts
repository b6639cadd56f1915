import { RetinueError } from '../../kernel/index.ts'

/** A request whose body is in memory, so that a redirect can send it again. */
export type Outgoing = { url: URL; method: string; headers: Headers; body?: Uint8Array }

/** The URL and the body decide these. A caller's `Host` could reach another site at one address. */
const connectionHeaders = [
  ...['host', 'connection', 'keep-alive', 'upgrade', 'expect', 'te', 'trailer'],
  ...['content-length', 'transfer-encoding', 'proxy-authorization', 'proxy-connection'],
]

/** Reads the arguments of `fetch`. The platform's own errors quote them, so none is passed on. */
export async function toOutgoing(input: RequestInfo | URL, init?: RequestInit): Promise<Outgoing> {
  const address = input instanceof Request ? input.url : String(input)
  if (!URL.canParse(address)) {
    const message = 'That is not a full address, such as https://example.com. Nothing was sent.'
    throw new RetinueError('egress_refused', message)
  }
  try {
    // `Request` would throw at a URL with a password, which the guard refuses in better words.
    const request = new Request(input instanceof Request ? input : 'http://unused.invalid', init)
    const headers = new Headers(request.headers)
    for (const name of connectionHeaders) headers.delete(name)
    if (!headers.has('user-agent')) headers.set('user-agent', 'Retinue')
    const body = request.body ? new Uint8Array(await request.arrayBuffer()) : undefined
    return { url: new URL(address), method: request.method, headers, body }
  } catch {
    throw new RetinueError(
      'egress_refused',
      'The request has a method, a header or a body that HTTP does not allow. Nothing was sent.',
    )
  }
}
