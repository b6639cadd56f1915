import { randomUUID } from 'node:crypto'

const delimiter = Buffer.alloc(8)
const mostPreludeBytes = 16 * 1024
const preludeKeys = ['statusCode', 'headers', 'multiValueHeaders', 'cookies']

function grouped(pairs) {
  const valuesByName = new Map()
  for (const [name, value] of pairs) {
    valuesByName.set(name, [...(valuesByName.get(name) ?? []), value])
  }
  return pairs.length > 0 ? Object.fromEntries(valuesByName) : null
}

function parametersOf(resource, path) {
  const pattern = resource
    .replace('{proxy+}', '(?<proxy>.+)')
    .replaceAll(/{(\w+)}/g, '(?<$1>[^/]+)')
  return new RegExp(`^${pattern}`).exec(path)?.groups ?? null
}

/** The event that a REST API with the binary media type of everything makes of a request. */
export async function toProxyEvent(request, resource = '/{proxy+}') {
  const { pathname, searchParams } = new URL(request.url)
  const domainName = 'a1b2c3d4e5.execute-api.us-east-1.amazonaws.com'
  const headers = [...request.headers, ['Host', domainName], ['X-Forwarded-Proto', 'https']]
  const body = Buffer.from(await request.arrayBuffer())
  return {
    resource,
    path: pathname,
    httpMethod: request.method,
    headers: Object.fromEntries(headers),
    multiValueHeaders: grouped(headers),
    queryStringParameters: searchParams.size > 0 ? Object.fromEntries(searchParams) : null,
    multiValueQueryStringParameters: grouped([...searchParams]),
    pathParameters: parametersOf(resource, pathname),
    stageVariables: null,
    requestContext: {
      accountId: '123456789012',
      apiId: 'a1b2c3d4e5',
      domainName,
      stage: 'live',
      path: `/live${pathname}`,
      resourcePath: resource,
      httpMethod: request.method,
      protocol: 'HTTP/1.1',
      requestId: randomUUID(),
      requestTimeEpoch: Date.now(),
      identity: { sourceIp: '192.0.2.1' },
    },
    body: body.length > 0 ? body.toString('base64') : null,
    isBase64Encoded: body.length > 0,
  }
}

async function readPrelude(reader) {
  let head = Buffer.alloc(0)
  while (!head.includes(delimiter)) {
    const { done, value } = await reader.read()
    if (done) throw new Error(`The function's reply has no prelude: ${head}`)
    head = Buffer.concat([head, value])
  }
  const end = head.indexOf(delimiter)
  if (end > mostPreludeBytes) throw new Error('The prelude is too long.')
  return { prelude: JSON.parse(head.subarray(0, end)), rest: head.subarray(end + delimiter.length) }
}

/** The response that the gateway makes of a function's stream, as it arrives. */
export async function fromResponseStream(stream) {
  const reader = stream.getReader()
  const { prelude, rest } = await readPrelude(reader)
  const strayKey = Object.keys(prelude).find((key) => !preludeKeys.includes(key))
  if (strayKey) throw new Error(`The gateway refuses a prelude with ${strayKey}.`)

  const headers = new Headers(prelude.headers)
  for (const cookie of prelude.cookies ?? []) headers.append('Set-Cookie', cookie)
  const body = new ReadableStream({
    start: (controller) => rest.length > 0 && controller.enqueue(rest),
    async pull(controller) {
      const { done, value } = await reader.read()
      if (done) controller.close()
      else controller.enqueue(value)
    },
    cancel: () => reader.cancel(),
  })
  return new Response(body, { status: prelude.statusCode, headers })
}
