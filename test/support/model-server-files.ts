import { once } from 'node:events'
import { createServer } from 'node:http'
import { onTestFinished } from 'vitest'

/** Serves one model file at every path, with ranges. `answer` can replace any one response. */
export async function givenFileServer(content: Buffer) {
  const server = { url: '', requests: [], content, etag: '"v1"', answer: undefined }

  const http = createServer((request, response) => {
    const { range, authorization, 'if-range': ifRange = server.etag } = request.headers
    server.requests.push({ path: request.url, range, authorization })
    const from = range && ifRange === server.etag ? Number(/\d+/.exec(range)[0]) : 0
    if (from >= server.content.length) return response.writeHead(416).end()

    const body = server.content.subarray(from)
    response.statusCode = from > 0 ? 206 : 200
    response.setHeader('content-length', body.length).setHeader('etag', server.etag)
    if (server.answer) server.answer(response, body)
    else response.end(body)
  })
  await once(http.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    http.closeAllConnections()
    http.close()
  })
  server.url = `http://127.0.0.1:${http.address().port}`
  return server
}
