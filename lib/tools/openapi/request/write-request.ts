import { RetinueError, sha256 } from '../../../kernel/index.ts'
import type { ToolArguments } from '../../context.ts'
import { ownValue } from '../../json-object.ts'
import { isReservedHeader } from '../reserved-headers.ts'
import { type ApiAuth, type ApiBinding, onlyReads } from '../schema.ts'
import { credentialOf } from './credential-of.ts'
import { escapeAll, isAbsent, joinPairs, toPairs, toText, unescaped } from './styles.ts'
import { writeBody } from './write-body.ts'
import { type Given, writeUrl } from './write-url.ts'

export type ApiCall = {
  baseUrl: string
  binding: ApiBinding
  auth: ApiAuth
  token?: string
  idempotencyKey: string
}

/** Such an id lost its last digits when it was read as JSON, and would name another record. */
function refuseRoundedIds(value: unknown, place: string) {
  if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value)) refuseRoundedIds(inner, key)
  }
  const size = typeof value === 'number' ? Math.abs(value) : 0
  if (size > Number.MAX_SAFE_INTEGER && size <= 2 ** 64) {
    throw new RetinueError(
      'invalid_input',
      `${place} is too large to keep its digits as a number, so nothing was sent. Give it as a string.`,
    )
  }
}

function headerValue({ name, value, argument, ...encoding }: Given) {
  const text = toText(name, value, encoding, unescaped)
  if (/[^\t\P{Cc}]/u.test(text)) {
    throw new RetinueError('invalid_input', `${argument} is a header, so it must be one line.`)
  }
  // Headers are bytes, and servers read them as UTF-8.
  return Buffer.from(text).toString('latin1')
}

/** Some APIs take 64 characters at most. */
const asHeaderKey = (key: string) => (/^[!-~]{1,64}$/.test(key) ? key : sha256(key))

/** The HTTP request for a tool's arguments. */
export function writeRequest(call: ApiCall, args: ToolArguments) {
  refuseRoundedIds(args, 'An argument')
  const { method, path, parameters, body, accept } = call.binding
  const credential = credentialOf(call.auth, call.token)
  const givenIn = (where: Given['in']) =>
    parameters
      .map((parameter) => ({ ...parameter, value: ownValue(args, parameter.argument) }))
      .filter((given) => given.in === where && !isAbsent(given.value))
  const pairsIn = (where: Given['in']) =>
    givenIn(where).flatMap((given) => toPairs(given.name, given.value, given, escapeAll))

  const headers = new Headers({ accept: accept ?? 'application/json, */*;q=0.8' })
  for (const given of givenIn('header')) {
    const isCredential = credential?.in === 'header' && credential.name === given.name.toLowerCase()
    if (!isCredential && !isReservedHeader(given.name)) headers.set(given.name, headerValue(given))
  }
  if (!onlyReads(method)) headers.set('idempotency-key', asHeaderKey(call.idempotencyKey))
  if (credential?.in === 'header' && credential.value)
    headers.set(credential.name, credential.value)

  const ownCookie = headers.get('cookie')
  const cookies = pairsIn('cookie').filter(([name]) => !ownCookie?.startsWith(`${name}=`))
  const cookie = [ownCookie, joinPairs(cookies, '; ')].filter(Boolean).join('; ')
  if (cookie) headers.set('cookie', cookie)

  // An exploded object can spell any name: that of the token, or one that the base URL fixes.
  const keyName = credential?.in === 'query' ? escapeAll(credential.name) : undefined
  const fixed = [keyName, ...[...new URL(call.baseUrl).searchParams.keys()].map(escapeAll)]
  const query = pairsIn('query').filter(([name]) => !fixed.includes(name))
  if (keyName && credential?.value) query.push([keyName, escapeAll(credential.value)])

  const value = body && ownValue(args, body.argument)
  const written = body && value !== undefined ? writeBody(body, value) : undefined
  if (written) headers.set('content-type', written.mediaType)

  const url = writeUrl(call.baseUrl, path, givenIn('path'), query)
  return { url, init: { method, headers, body: written?.content } }
}
