import type { WebResponse } from '../../../messages.ts'
import type { Bytes } from './bytes.ts'
import type { Host } from './host.ts'
import type { Timers } from './timers.ts'

type Fields = Iterable<[string, string]> | Record<string, string>
type Init = {
  method?: string
  headers?: Fields
  body?: unknown
  redirect?: string
  signal?: AbortSignal
}
type Answer = Omit<WebResponse, 'body'> & { body: string; refusal?: string }

export function guestFetch(host: Host, bytes: Bytes, timers: Timers, Query: new () => object) {
  class HeaderMap extends Map<string, string | null> {
    constructor(fields: Fields = {}) {
      super(Symbol.iterator in fields ? fields : Object.entries(fields))
    }
    override set(name: string, value: string) {
      return super.set(name.toLowerCase(), String(value))
    }
    override get(name: string) {
      return super.get(name.toLowerCase()) ?? null
    }
    override has(name: string) {
      return super.has(name.toLowerCase())
    }
    append(name: string, value: string) {
      this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value)
    }
  }

  function responseOf({ body, headers, ...head }: Answer) {
    const text = async () => host('recode', body, 'latin1', 'utf8')
    return {
      ...head,
      ok: head.status >= 200 && head.status < 300,
      headers: new HeaderMap(headers),
      text,
      json: async () => JSON.parse(await text()),
      arrayBuffer: async () => bytes.fromLatin1(body).buffer,
    }
  }

  function contentOf(body: unknown) {
    if (body === undefined || body === null) return null
    const isBinary = body instanceof Uint8Array || body instanceof ArrayBuffer
    return bytes.toLatin1(isBinary ? body : String(body))
  }

  async function fetchThroughHost(url: unknown, init: Init = {}) {
    const { signal } = init
    signal?.throwIfAborted()
    const headers = new HeaderMap(init.headers)
    if (init.body instanceof Query && !headers.has('content-type')) {
      headers.set('content-type', 'application/x-www-form-urlencoded')
    }
    const request = {
      url: String(url),
      method: (init.method ?? 'GET').toUpperCase(),
      headers: [...headers] as [string, string][],
      followsRedirects: init.redirect !== 'manual',
    }
    const answer = await new Promise<Answer>((resolve, reject) => {
      const id = timers.expect((value) => resolve(value as Answer))
      host('startRequest', id, request, contentOf(init.body))
      signal?.addEventListener('abort', () => {
        timers.globals.clearTimeout(id)
        reject(signal.reason)
      })
    })
    if (answer.refusal) throw new TypeError(`fetch failed: ${answer.refusal}`)
    return responseOf(answer)
  }

  return { fetch: fetchThroughHost, Headers: HeaderMap }
}
