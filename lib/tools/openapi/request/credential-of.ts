import { RetinueError } from '../../../kernel/index.ts'
import type { ApiAuth } from '../schema.ts'

type Credential = { in: 'header' | 'query'; name: string; value?: string }

/** People paste a token with its prefix as often as without. */
function withPrefix(prefix: string, token: string) {
  const start = /(^|[ =:])$/.test(prefix) ? prefix : `${prefix} `
  return token.toLowerCase().startsWith(start.toLowerCase()) ? token : `${start}${token}`
}

function inHeader(name: string, prefix: string, token?: string): Credential {
  if (token && !/^[ -~]+$/.test(token)) {
    throw new RetinueError(
      'invalid_input',
      "The API's token has a line break or another character that no header can hold. It must be entered again.",
    )
  }
  return { in: 'header', name, value: token && withPrefix(prefix, token) }
}

/** Where the token goes, and as what. The place is kept from the model even with no token. */
export function credentialOf(auth: ApiAuth, given?: string): Credential | undefined {
  const token = given?.trim()
  switch (auth.type) {
    case 'none':
      return undefined
    case 'bearer':
      return inHeader('authorization', 'Bearer', token)
    case 'basic': {
      // Some APIs take their key as the user, with no password.
      const pair = token?.includes(':') ? token : `${token}:`
      return inHeader('authorization', 'Basic', token && Buffer.from(pair).toString('base64'))
    }
    case 'header':
      return inHeader(auth.name.toLowerCase(), auth.prefix ?? '', token)
    case 'query':
      return { in: 'query', name: auth.name, value: token }
  }
}
