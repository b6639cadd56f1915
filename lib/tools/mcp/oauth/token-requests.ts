import {
  exchangeAuthorization,
  OAuthError,
  type OAuthTokens,
  refreshAuthorization,
  selectClientAuthMethod,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client'
import { limits, RetinueError } from '../../../kernel/index.ts'
import type { ToolDeps } from '../../deps.ts'
import { authorityFetch } from './authority-fetch.ts'
import { type Attempt, Grant, type Terms } from './grant.ts'
import type { ConnectReturn } from './schema.ts'

type Deps = Pick<ToolDeps, 'network' | 'clock'>

const passingFaults = ['server_error', 'temporarily_unavailable', 'too_many_requests']
const revokeMs = 5000

const hostOf = ({ authority }: Terms) => new URL(authority.issuer).host

/** Only the code is passed on. A description is the server's free text, and may quote a secret. */
const inBrackets = (code: unknown) => (/^[a-z_]{1,40}$/.test(`${code}`) ? ` (${code})` : '')

const optionsOf = ({ network }: Deps, terms: Terms) => ({
  metadata: terms.authority,
  clientInformation: terms.client,
  resource: terms.resource,
  fetchFn: authorityFetch(network, AbortSignal.timeout(limits.oauthTokenSeconds * 1000)),
})

function toGrant({ clock }: Deps, terms: Terms, tokens: OAuthTokens): Grant {
  if (tokens.token_type.toLowerCase() !== 'bearer') {
    throw new RetinueError('connection_failed', `${hostOf(terms)} gave no bearer token.`)
  }
  const lifeMs = tokens.expires_in ? tokens.expires_in * 1000 : undefined
  const marginMs = limits.toolCallSeconds * 1000
  const isRenewable = lifeMs && tokens.refresh_token
  return Grant.parse({
    ...terms,
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token,
    scope: tokens.scope ?? terms.scope,
    expiresAt: lifeMs && clock.now() + lifeMs,
    renewAt: isRenewable ? clock.now() + Math.max(lifeMs - marginMs, lifeMs / 2) : undefined,
  })
}

/** RFC 9207. It comes before an error is believed, too. */
function checkIssuer(attempt: Attempt, iss: string | undefined) {
  const { issuer, authorization_response_iss_parameter_supported: isPromised } = attempt.authority
  try {
    const issParameterSupported = isPromised === true
    validateAuthorizationResponseIssuer({ iss, expectedIssuer: issuer, issParameterSupported })
  } catch {
    const detail = `The answer did not come from ${hostOf(attempt)}, so it was not used.`
    throw new RetinueError('connection_failed', detail)
  }
}

export async function exchangeCode(deps: Deps, attempt: Attempt, returned: ConnectReturn) {
  const { code, iss, error } = returned
  const host = hostOf(attempt)
  checkIssuer(attempt, iss)
  if (error === 'access_denied') {
    throw new RetinueError('connection_failed', `Access was declined at ${host}.`)
  }
  if (error || !code) {
    throw new RetinueError('connection_failed', `${host} gave no access${inBrackets(error ?? '')}.`)
  }

  const tokens = await exchangeAuthorization(attempt.authority.issuer, {
    ...optionsOf(deps, attempt),
    authorizationCode: code,
    iss,
    codeVerifier: attempt.codeVerifier,
    redirectUri: attempt.redirectUri,
  }).catch((error) => {
    if (error instanceof RetinueError) throw error
    const fault = error instanceof OAuthError ? error.code : ''
    const wayOut = fault === 'invalid_client' ? "Check the client's ID and secret." : 'Try again.'
    throw new RetinueError(
      'connection_failed',
      `${host} gave no token${inBrackets(fault)}. ${wayOut}`,
    )
  })
  return toGrant(deps, attempt, tokens)
}

/** Undefined if the server refuses. If it only fails to answer, this throws, and may work later. */
export async function refreshGrant(deps: Deps, grant: Grant): Promise<Grant | undefined> {
  const { refreshToken } = grant
  if (!refreshToken) return undefined
  try {
    const options = { ...optionsOf(deps, grant), refreshToken }
    return toGrant(deps, grant, await refreshAuthorization(grant.authority.issuer, options))
  } catch (error) {
    if (error instanceof OAuthError && !passingFaults.includes(error.code)) return undefined
    const detail = `${hostOf(grant)} could not renew the connection just now. Try again later.`
    throw new RetinueError('tool_unreachable', detail)
  }
}

/** RFC 7009, where the server offers it. Revoking the refresh token ends its access tokens too. */
export async function revokeGrant({ network }: Deps, grant: Grant): Promise<void> {
  const { authority, client } = grant
  if (!authority.revocation_endpoint) return

  const body = new URLSearchParams({ token: grant.refreshToken ?? grant.accessToken })
  const headers = new Headers()
  const { client_id: id, client_secret: secret = '' } = client
  const method = selectClientAuthMethod(
    client,
    authority.token_endpoint_auth_methods_supported ?? [],
  )
  if (method === 'client_secret_basic')
    headers.set('Authorization', `Basic ${btoa(`${id}:${secret}`)}`)
  else body.set('client_id', id)
  if (method === 'client_secret_post') body.set('client_secret', secret)

  const fetch = authorityFetch(network, AbortSignal.timeout(revokeMs))
  const response = await fetch(authority.revocation_endpoint, { method: 'POST', headers, body })
  await response.body?.cancel()
}
