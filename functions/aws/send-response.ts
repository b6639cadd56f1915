import type { Writable } from 'node:stream'
import { pipeline } from 'node:stream/promises'

// The status is sent with the first write, and the gateway can hang on a reply that has no body.
const stopgapBody = '\n'

async function* chunksOf(response: Response) {
  let isEmpty = true
  for await (const chunk of response.body ?? []) {
    isEmpty &&= chunk.byteLength === 0
    yield chunk
  }
  if (isEmpty) yield stopgapBody
}

/** Streams a response in the gateway's format. Its bytes go as they are, never as base64. */
export async function sendResponse(response: Response, stream: Writable): Promise<void> {
  const headers = new Headers(response.headers)
  headers.delete('Set-Cookie')
  // The gateway frames the body itself, and a length that disagreed would cut or stall it.
  for (const name of ['Content-Length', 'Transfer-Encoding', 'Connection']) headers.delete(name)

  const prelude = {
    statusCode: response.status,
    headers: Object.fromEntries(headers),
    cookies: response.headers.getSetCookie(),
  }
  await pipeline(chunksOf(response), awslambda.HttpResponseStream.from(stream, prelude))
}
