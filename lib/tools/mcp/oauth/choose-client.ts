import { type FetchLike, registerClient } from '@modelcontextprotocol/client'
import { RetinueError } from '../../../kernel/index.ts'
import { type Authority, OAuthClient } from './grant.ts'
import { ClientDescription, type ClientDocument } from './schema.ts'

const authMethods = ['none', 'client_secret_basic', 'client_secret_post']

const clientRequired = (why: string) =>
  new RetinueError(
    'client_required',
    `${why} Create an OAuth client there with this entry's redirect address, and give its ID.`,
  )

/** For an admin who gave no client: one that describes itself, or else a newly registered one. */
export async function chooseClient(
  fetchFn: FetchLike,
  authority: Authority,
  document: ClientDocument,
  scope: string | undefined,
): Promise<OAuthClient> {
  const isSecure = document.client_id.startsWith('https:')
  if (authority.client_id_metadata_document_supported && isSecure) {
    return OAuthClient.parse(document)
  }

  const { host } = new URL(authority.issuer)
  if (!authority.registration_endpoint) {
    throw clientRequired(`${host} does not let Retinue register itself.`)
  }
  const offered = authority.token_endpoint_auth_methods_supported ?? ['client_secret_basic']
  const clientMetadata = {
    ...ClientDescription.parse(document),
    token_endpoint_auth_method: authMethods.find((method) => offered.includes(method)),
    // OpenID providers refuse a web client that returns to a plain http address.
    application_type: isSecure ? 'web' : 'native',
  }
  try {
    const options = { metadata: authority, clientMetadata, scope, fetchFn }
    return OAuthClient.parse(await registerClient(authority.issuer, options))
  } catch (error) {
    if (error instanceof RetinueError) throw error
    throw clientRequired(`${host} refused to register Retinue.`)
  }
}
