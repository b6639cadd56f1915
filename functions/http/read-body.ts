import type { Context } from 'hono'
import { limits, RetinueError } from '../../lib/kernel/index.ts'

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false
  return depth >= limits.jsonDepth || Object.values(value).some((v) => isTooDeep(v, depth + 1))
}

/** The request's JSON. No body at all reads as an empty object. */
export async function readBody(c: Context): Promise<unknown> {
  const text = await c.req.text()
  if (!text.trim()) return {}

  let body: unknown
  try {
    body = JSON.parse(text)
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : ''
    throw new RetinueError('invalid_input', `The body is not JSON. ${reason}`, { cause })
  }
  if (isTooDeep(body)) {
    throw new RetinueError('too_large', `JSON may be nested ${limits.jsonDepth} deep at most.`)
  }
  return body
}
