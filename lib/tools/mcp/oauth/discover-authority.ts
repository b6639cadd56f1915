import {
  assertSecureTokenEndpoint,
  checkResourceAllowed,
  computeScopeUnion,
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
  type FetchLike,
  IssuerMismatchError,
  resourceUrlFromServerUrl,
} from '@modelcontextprotocol/client'
import { RetinueError } from '../../../kernel/index.ts'
import { Authority } from './grant.ts'

const refusal = (message: string) => new RetinueError('connection_failed', message)

/** A request with no token, whose refusal may say where the metadata is and which scope to ask. */
async function readChallenge(fetch: FetchLike, url: string) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'ping' }),
  })
  await response.body?.cancel()
  return extractWWWAuthenticateParams(response)
}

/** RFC 9728. Older servers have none, and are their own authorisation server. */
async function readResource(fetch: FetchLike, url: string, resourceMetadataUrl?: URL) {
  const described = await discoverOAuthProtectedResourceMetadata(
    url,
    { resourceMetadataUrl },
    fetch,
  ).catch((error) => {
    if (error instanceof RetinueError) throw error
  })
  if (!described) return { resource: resourceUrlFromServerUrl(url).href }

  // Otherwise a server could have tokens for another sent to it.
  if (!checkResourceAllowed({ requestedResource: url, configuredResource: described.resource })) {
    throw refusal(`The server's metadata is that of ${described.resource}. Register that address.`)
  }
  return described
}

/** RFC 8414, or OpenID Connect's discovery. The SDK checks that the issuer is the one asked for. */
async function readMetadata(fetchFn: FetchLike, issuer: string) {
  const { host } = new URL(issuer)
  const metadata = await discoverAuthorizationServerMetadata(issuer, { fetchFn }).catch((error) => {
    if (error instanceof RetinueError) throw error
    if (!(error instanceof IssuerMismatchError)) return undefined
    throw refusal(`The sign-in metadata at ${host} names another issuer, so it cannot be trusted.`)
  })
  if (!metadata) {
    throw refusal(
      `${host} publishes no usable OAuth metadata. The server may take a token instead.`,
    )
  }
  if (!metadata.code_challenge_methods_supported?.includes('S256')) {
    throw refusal(`${host} does not offer PKCE with S256, which MCP requires.`)
  }
  if (!metadata.response_types_supported.includes('code')) {
    throw refusal(`${host} does not offer the authorisation code flow, which MCP requires.`)
  }
  return metadata
}

function isSecure(endpoint: string) {
  try {
    return ['http:', 'https:'].includes(assertSecureTokenEndpoint(endpoint).protocol)
  } catch {
    return false
  }
}

/** Finds who gives out tokens for an MCP server, and what to ask them for. */
export async function discoverAuthority(fetch: FetchLike, url: string, ownScope?: string) {
  const challenge = await readChallenge(fetch, url)
  const described = await readResource(fetch, url, challenge.resourceMetadataUrl)
  const issuer = described.authorization_servers?.[0] ?? new URL(url).origin
  const metadata = await readMetadata(fetch, issuer)

  const authority = Authority.parse(metadata)
  const isUnsafe = ([name, value]: [string, unknown]) =>
    name.endsWith('_endpoint') && !isSecure(String(value))
  if (Object.entries(authority).some(isUnsafe)) {
    throw refusal(
      `${new URL(issuer).host} names a sign-in address that does not start with https://.`,
    )
  }

  const asked = ownScope ?? challenge.scope ?? described.scopes_supported?.join(' ')
  // Without it, some servers give no refresh token. Alone, it would replace their default scope.
  const offline = asked && metadata.scopes_supported?.find((scope) => scope === 'offline_access')
  return { authority, resource: described.resource, scope: computeScopeUnion(asked, offline) }
}
