import { startAuthorization } from '@modelcontextprotocol/client'
import { limits } from '../../../kernel/index.ts'
import type { Network } from '../../network/network.ts'
import { authorityFetch } from './authority-fetch.ts'
import { chooseClient } from './choose-client.ts'
import { discoverAuthority } from './discover-authority.ts'
import type { Attempt, Terms } from './grant.ts'
import type { ClientDocument, ConnectInput } from './schema.ts'

type Request = {
  url: string
  state: string
  redirectUri: string
  document: ClientDocument
  input: ConnectInput
  earlier: Terms | undefined
}

/** A secret is write-only, so the admin need not give it again. It goes only to its own issuer. */
function ownClientOf({ input, earlier }: Request, issuer: string) {
  const { clientId, clientSecret } = input
  if (!clientId) return undefined
  const isKept = earlier?.client.client_id === clientId && earlier.authority.issuer === issuer
  return isKept && !clientSecret
    ? earlier.client
    : { client_id: clientId, client_secret: clientSecret }
}

export async function prepareAttempt(network: Network, request: Request) {
  const { url, state, redirectUri, document, input } = request
  const fetch = authorityFetch(network, AbortSignal.timeout(limits.mcpListSeconds * 1000))
  const { authority, resource, scope } = await discoverAuthority(fetch, url, input.scope)
  const ownClient = ownClientOf(request, authority.issuer)
  const client = ownClient ?? (await chooseClient(fetch, authority, document, scope))

  const { authorizationUrl, codeVerifier } = await startAuthorization(authority.issuer, {
    metadata: authority,
    clientInformation: client,
    redirectUrl: redirectUri,
    scope,
    state,
    resource,
  })
  const terms = { authority, client, isOwnClient: ownClient !== undefined, resource }
  const attempt: Attempt = { ...terms, redirectUri, codeVerifier, scope, ownScope: input.scope }
  return { attempt, authorizationUrl: authorizationUrl.href }
}
