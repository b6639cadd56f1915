import type { Context } from 'hono'
import { limits, RetinueError } from '../../lib/kernel/index.ts'

const loneSurrogates = /\p{Surrogate}/gu

/** JSON can spell half a character, which no store takes. It becomes the replacement character. */
function makeStorable(value: unknown, depth = 0): unknown {
  if (typeof value === 'string') return value.replace(loneSurrogates, '\uFFFD')
  if (typeof value !== 'object' || value === null) return value
  if (depth >= limits.jsonDepth) {
    throw new RetinueError('too_large', `JSON may be nested ${limits.jsonDepth} deep at most.`)
  }
  if (Array.isArray(value)) return value.map((item) => makeStorable(item, depth + 1))
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, makeStorable(item, depth + 1)]),
  )
}

function requireWithinLimit(sizeBytes: number) {
  if (sizeBytes <= limits.requestBytes) return
  const megabytes = limits.requestBytes / 2 ** 20
  throw new RetinueError('too_large', `A request may be ${megabytes} MB at most. Send less.`)
}

async function readText(c: Context): Promise<string> {
  const declared = c.req.header('Content-Length')
  if (declared && !c.req.header('Transfer-Encoding')) {
    requireWithinLimit(Number(declared))
    return c.req.text()
  }

  const chunks: Uint8Array[] = []
  let sizeBytes = 0
  for await (const chunk of c.req.raw.body?.values({ preventCancel: true }) ?? []) {
    sizeBytes += chunk.length
    requireWithinLimit(sizeBytes)
    chunks.push(chunk)
  }
  return new TextDecoder().decode(Buffer.concat(chunks))
}

/** The request's JSON. No body at all reads as an empty object. */
export async function readBody(c: Context): Promise<unknown> {
  const text = await readText(c)
  if (!text.trim()) return {}

  let body: unknown
  try {
    body = JSON.parse(text)
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : ''
    throw new RetinueError('invalid_input', `The body is not JSON. ${reason}`, { cause })
  }
  return makeStorable(body)
}
