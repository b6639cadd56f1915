import type { Outgoing } from './outgoing.ts'

/** Any other header may be a credential, whatever it is called. */
const harmlessHeaders = new Set(['accept', 'accept-language', 'range', 'user-agent'])

export const isRedirect = ({ status, headers }: Pick<Response, 'status' | 'headers'>) =>
  [301, 302, 303, 307, 308].includes(status) && headers.has('location')

const onlyReads = (method: string) => method === 'GET' || method === 'HEAD'

/** The request that a redirect asks for, or why it is not made. */
export function redirected(
  previous: Outgoing,
  { status, headers: answer }: Pick<Response, 'status' | 'headers'>,
): Outgoing | { refusal: string } {
  // Headers arrive as Latin-1, and servers write addresses in UTF-8.
  const location = Buffer.from(answer.get('location') ?? '', 'latin1').toString()
  if (!URL.canParse(location, previous.url)) return { refusal: 'It gave no valid address.' }
  const url = new URL(location, previous.url)

  const becomesGet =
    status === 303 ? !onlyReads(previous.method) : status < 303 && previous.method === 'POST'
  const method = becomesGet ? 'GET' : previous.method
  const isSameOrigin = url.origin === previous.url.origin
  if (!isSameOrigin && !onlyReads(method)) {
    return { refusal: `A ${method} request is not repeated at another origin (${url.origin}).` }
  }

  const follows = ([name]: [string, string]) =>
    isSameOrigin ? !(becomesGet && name.startsWith('content-')) : harmlessHeaders.has(name)
  const headers = new Headers([...previous.headers].filter(follows))
  return { url, method, headers, body: becomesGet ? undefined : previous.body }
}
