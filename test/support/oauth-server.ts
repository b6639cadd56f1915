import { createHash, randomUUID } from 'node:crypto'
import { givenMcpServer, type McpTool } from './mcp-server.ts'
import { givenWebServer } from './web-server.ts'

const refuse = (error: string, status = 400) => Response.json({ error }, { status })
const secret = (kind: string) => `${kind}-${randomUUID()}`

/**
 * An MCP server behind an authorisation server of another port. That one demands PKCE, the resource
 * and an exact redirect address, takes a code once, and ends a grant whose refresh token is reused.
 */
export async function givenOAuthMcpServer(stack, tools: McpTool[], { name = '127.0.0.1' } = {}) {
  const clients = new Map()
  const codes = new Map()
  const accessTokens = new Map()
  const refreshTokens = new Map()
  const secrets: string[] = []
  /** Each path's handler can be replaced. */
  const routes = {
    '/.well-known/oauth-authorization-server/realm': () => metadata,
    '/register': register,
    '/authorize': authorize,
    '/token': token,
    '/revoke': revoke,
  }

  function register({ body }) {
    const client = { ...JSON.parse(body), client_id: secret('client') }
    clients.set(client.client_id, client)
    return Response.json(client, { status: 201 })
  }

  function authorize({ query }) {
    const asked = Object.fromEntries(query)
    const isValid =
      clients.get(asked.client_id)?.redirect_uris.includes(asked.redirect_uri) &&
      asked.response_type === 'code' &&
      asked.code_challenge_method === 'S256' &&
      asked.resource === mcp.url
    if (!isValid) return refuse('invalid_request')

    const code = secret('code')
    codes.set(code, asked)
    const back = new URLSearchParams({ code, state: asked.state, iss: metadata.issuer })
    return Response.redirect(`${asked.redirect_uri}?${back}`, 302)
  }

  function clientOf({ headers }, form) {
    const basic = headers.authorization?.replace('Basic ', '')
    const [id, given] = basic ? atob(basic).split(':') : [form.client_id]
    const client = clients.get(id)
    return client?.client_secret === given ? client : undefined
  }

  function redeemCode(form) {
    const asked = codes.get(form.code)
    codes.delete(form.code)
    const challenge = createHash('sha256').update(form.code_verifier).digest('base64url')
    const isValid = asked?.code_challenge === challenge && asked.redirect_uri === form.redirect_uri
    return isValid ? { clientId: asked.client_id, isEnded: false } : undefined
  }

  function redeemRefreshToken(form) {
    const grant = refreshTokens.get(form.refresh_token)
    if (grant && grant.latest !== form.refresh_token) grant.isEnded = true
    return grant
  }

  function token(request) {
    const form = Object.fromEntries(new URLSearchParams(request.body))
    const client = clientOf(request, form)
    if (!client) return refuse('invalid_client', 401)
    if (form.resource !== mcp.url) return refuse('invalid_target')
    const grant = form.grant_type === 'refresh_token' ? redeemRefreshToken(form) : redeemCode(form)
    if (grant?.clientId !== client.client_id || grant.isEnded) return refuse('invalid_grant')

    const tokens = { access_token: secret('access'), refresh_token: secret('refresh') }
    grant.latest = tokens.refresh_token
    accessTokens.set(tokens.access_token, grant)
    refreshTokens.set(tokens.refresh_token, grant)
    secrets.push(...Object.values(tokens))
    return { ...tokens, token_type: 'Bearer', expires_in: 3600 }
  }

  function revoke(request) {
    const form = Object.fromEntries(new URLSearchParams(request.body))
    if (!clientOf(request, form)) return refuse('invalid_client', 401)
    refreshTokens.get(form.token).isEnded = true
    return {}
  }

  const authority = await givenWebServer(
    stack,
    (request) => routes[request.path]?.(request) ?? refuse('not_found', 404),
    { name },
  )
  const metadata = {
    issuer: `${authority.url}/realm`,
    authorization_endpoint: `${authority.url}/authorize`,
    token_endpoint: `${authority.url}/token`,
    registration_endpoint: `${authority.url}/register`,
    revocation_endpoint: `${authority.url}/revoke`,
    response_types_supported: ['code'],
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: ['none', 'client_secret_basic'],
    scopes_supported: ['tickets', 'offline_access'],
    authorization_response_iss_parameter_supported: true,
  }

  const mcp = await givenMcpServer(stack, tools, {
    intercept(_, { path, headers }) {
      if (path === '/about') return resource
      if (accessTokens.get(headers.authorization?.slice(7))?.isEnded === false) return undefined
      const challenge = `Bearer resource_metadata="http://${mcp.host}/about", scope="tickets"`
      return new Response(null, { status: 401, headers: { 'WWW-Authenticate': challenge } })
    },
  })
  const resource = { resource: mcp.url, authorization_servers: [metadata.issuer] }

  return {
    ...mcp,
    authority: { ...authority, routes, metadata, clients, accessTokens, refreshTokens, secrets },
    resource,
    refreshCount: () =>
      authority.requests.filter(({ body }) => body.includes('grant_type=refresh_token')).length,
  }
}
