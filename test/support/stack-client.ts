import { createParser } from 'eventsource-parser'

/** Calls the API at `url` as the holder of `apiKey`, or as nobody. */
export function clientOf(url: string, apiKey?: string) {
  function send(method: string, path: string, body?: unknown, headers = {}) {
    const isJson = body !== undefined && !(body instanceof FormData)
    return fetch(url + path, {
      method,
      redirect: 'manual',
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        ...(apiKey && { Authorization: `Bearer ${apiKey}` }),
        ...(isJson && { 'Content-Type': 'application/json' }),
        ...headers,
      },
    })
  }

  const request = (method: string) => async (path: string, body?: unknown, headers?: object) => {
    const response = await send(method, path, body, headers)
    const isJson = response.headers.get('Content-Type')?.includes('json')
    return {
      status: response.status,
      headers: response.headers,
      body: isJson ? await response.json() : await response.text(),
    }
  }

  /** Yields events as they come. With a body it is a POST. Leaving the loop closes the stream. */
  async function* stream(path: string, body?: unknown, headers?: object) {
    const response = await send(body === undefined ? 'GET' : 'POST', path, body, headers)
    if (!response.headers.get('Content-Type')?.startsWith('text/event-stream')) {
      throw new Error(`${path} answered ${response.status}, no stream: ${await response.text()}`)
    }

    const arrived = []
    const parser = createParser({
      onEvent({ id, data }) {
        // Not enumerable, so that the event still equals what the server sent as data.
        arrived.push(Object.defineProperty(JSON.parse(data), 'id', { value: id }))
      },
    })
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      parser.feed(text)
      yield* arrived.splice(0)
    }
  }

  return {
    url,
    apiKey,
    get: request('GET'),
    post: request('POST'),
    patch: request('PATCH'),
    put: request('PUT'),
    delete: request('DELETE'),
    /** Posts a file in the multipart field `file`. */
    upload(path: string, name: string, content: Uint8Array | string, headers?: object) {
      const form = new FormData()
      form.set('file', new File([content], name))
      return request('POST')(path, form, headers)
    },
    /** Gets a reply whose `body` is its bytes. */
    async download(path: string) {
      const response = await send('GET', path)
      const { status, headers } = response
      return { status, headers, body: Buffer.from(await response.arrayBuffer()) }
    },
    stream,
    /** All events of a stream, each with its SSE id as `id`. */
    async events(path: string, body?: unknown, headers?: object) {
      const events = []
      for await (const event of stream(path, body, headers)) events.push(event)
      return events
    },
  }
}

/** The text that a stream's events spell out. */
export const textOf = (events) =>
  events
    .filter(({ type }) => type === 'TEXT_MESSAGE_CONTENT')
    .map(({ delta }) => delta)
    .join('')
