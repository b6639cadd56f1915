import * as z from 'zod'

// The names with underscores are OAuth's own, which the SDK takes as they are.

/** What is kept of an authorisation server's metadata. */
export const Authority = z.object({
  issuer: z.string(),
  authorization_endpoint: z.string(),
  token_endpoint: z.string(),
  registration_endpoint: z.string().optional(),
  revocation_endpoint: z.string().optional(),
  response_types_supported: z.array(z.string()),
  token_endpoint_auth_methods_supported: z.array(z.string()).optional(),
  authorization_response_iss_parameter_supported: z.boolean().optional(),
  client_id_metadata_document_supported: z.boolean().optional(),
})
export type Authority = z.infer<typeof Authority>

export const OAuthClient = z.object({
  client_id: z.string(),
  client_secret: z.string().optional(),
  token_endpoint_auth_method: z.string().optional(),
})
export type OAuthClient = z.infer<typeof OAuthClient>

/** Who asks whom for what. It is fixed when the admin leaves, so the server cannot redirect it. */
const Terms = z.object({
  authority: Authority,
  client: OAuthClient,
  isOwnClient: z.boolean(),
  resource: z.string(),
  scope: z.string().optional(),
  ownScope: z.string().optional(),
})
export type Terms = z.infer<typeof Terms>

export const Attempt = Terms.extend({
  redirectUri: z.string(),
  codeVerifier: z.string(),
})
export type Attempt = z.infer<typeof Attempt>

/** Sealed as a whole, it is the entry's own credential. */
export const Grant = Terms.extend({
  accessToken: z.string(),
  refreshToken: z.string().optional(),
  expiresAt: z.number().optional(),
  /** A little earlier, so that the token does not run out during a call. */
  renewAt: z.number().optional(),
})
export type Grant = z.infer<typeof Grant>

export const secretsOf = ({ accessToken, refreshToken, client }: Grant) =>
  [accessToken, refreshToken, client.client_secret].filter((secret) => secret !== undefined)
