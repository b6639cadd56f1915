import type { APIGatewayProxyEvent } from 'aws-lambda'

type MultiValues = Record<string, string[] | undefined> | null

const pairsOf = (multiValues: MultiValues) =>
  Object.entries(multiValues ?? {}).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  )

/** The gateway decodes header bytes as UTF-8, while `Headers` takes one character for each byte. */
const asByteString = (text: string) => Buffer.from(text).toString('latin1')

/** The request as its sender made it: to the public address, without the gateway's stage. */
export function toRequest(event: APIGatewayProxyEvent, publicUrl: string): Request {
  const url = new URL(publicUrl)
  url.pathname = event.path
  url.search = new URLSearchParams(pairsOf(event.multiValueQueryStringParameters)).toString()

  const headers = new Headers()
  for (const [name, value] of pairsOf(event.multiValueHeaders)) {
    headers.append(name, asByteString(value))
  }

  const method = event.httpMethod
  if (!event.body || method === 'GET' || method === 'HEAD') {
    return new Request(url, { method, headers })
  }
  const body = Buffer.from(event.body, event.isBase64Encoded ? 'base64' : 'utf8')
  headers.set('Content-Length', String(body.byteLength))
  return new Request(url, { method, headers, body })
}
