import { ApiError } from './api-error.ts'
import type { Endpoint, InputArgument, ReadEndpoint, Reply } from './endpoints.ts'
import { tenantSlug } from './tenant-slug.ts'

export type UntypedInput = {
  params?: Record<string, string>
  query?: unknown
  body?: unknown
  file?: File
  headers?: Record<string, string>
  signal?: AbortSignal
}

function urlOf(path: string, { params = {}, query }: UntypedInput) {
  const filled = path.replace(/:(\w+)/g, (_, name) => encodeURIComponent(params[name] ?? ''))
  const url = new URL(filled, location.origin)
  for (const [name, value] of Object.entries(query ?? {})) {
    if (value !== undefined && value !== '') url.searchParams.set(name, String(value))
  }
  return url
}

async function errorOf(response: Response) {
  if (response.headers.get('Content-Type')?.includes('problem+json')) {
    const waitSeconds = Number(response.headers.get('Retry-After'))
    const retryAtMs = waitSeconds ? Date.now() + waitSeconds * 1000 : undefined
    return new ApiError(await response.json(), { retryAtMs })
  }
  // A gateway or proxy answered in our place.
  const detail = `The server answered with status ${response.status}. Try again in a moment.`
  return new ApiError({ code: 'internal', status: response.status, detail })
}

function bodyOf({ body, file }: UntypedInput) {
  if (!file) return JSON.stringify(body)
  const form = new FormData()
  form.set('file', file)
  return form
}

export async function send(endpoint: string, input: UntypedInput = {}): Promise<Response> {
  const [method, path = ''] = endpoint.split(' ')
  const headers = new Headers(input.headers)
  const slug = tenantSlug()
  if (slug) headers.set('X-Retinue-Tenant', slug)
  // A form's type holds its boundary, so the browser sets it.
  if (method !== 'GET' && !input.file) headers.set('Content-Type', 'application/json')

  const init = { method, headers, body: bodyOf(input), signal: input.signal }
  const response = await fetch(urlOf(path, input), init).catch((cause) => {
    input.signal?.throwIfAborted()
    const detail = 'Retinue cannot be reached. Check your connection, then try again.'
    throw new ApiError({ code: 'unreachable', status: 0, detail }, { cause })
  })
  if (!response.ok) throw await errorOf(response)
  return response
}

/** Calls a route and gives the response unread, for streams. */
export const request = <E extends Endpoint>(endpoint: E, ...[input]: InputArgument<E>) =>
  send(endpoint, input)

/** A route's address, for a link or an image. */
export function linkTo<E extends ReadEndpoint>(endpoint: E, ...[input]: InputArgument<E>) {
  const url = urlOf(endpoint.replace('GET ', ''), input ?? {})
  // A link sends no header, and the browser may have a session with several tenants.
  url.searchParams.set('session', tenantSlug() ?? '')
  return url.href
}

/** Has the browser save a route's file, which then goes straight to disk and shows its progress. */
export function download<E extends ReadEndpoint>(endpoint: E, ...input: InputArgument<E>) {
  const href = linkTo(endpoint, ...input)
  Object.assign(document.createElement('a'), { href, download: '' }).click()
}

/** Calls a route: `api('GET /api/agents/:id', { params: { id } })`. Throws an `ApiError`. */
export async function api<E extends Endpoint>(
  endpoint: E,
  ...[input]: InputArgument<E>
): Promise<Reply<E>> {
  return (await send(endpoint, input)).json()
}
