import { RetinueError } from '../../../kernel/index.ts'
import { chatUrlOf, getTenantBySlug, type Tenant } from '../../../tenants/index.ts'
import type { ToolDeps } from '../../deps.ts'
import type { ClientDocument } from './schema.ts'

type Deps = Pick<ToolDeps, 'publicUrl'>

/**
 * A page, as the session cookie does not come along from another site: the page's own request has
 * it. Each entry has its own, so a code meant for one server cannot be taken to another.
 */
export const redirectUriOf = (deps: Deps, tenant: Tenant, entryId: string) =>
  `${chatUrlOf(deps, tenant)}/governance/connect/${entryId}`

export const describeClient = (deps: Deps, tenant: Tenant, entryId: string): ClientDocument => ({
  client_id: `${deps.publicUrl}/api/sites/${tenant.slug}/oauth-clients/${entryId}`,
  client_name: `Retinue for ${tenant.name}`,
  client_uri: deps.publicUrl,
  redirect_uris: [redirectUriOf(deps, tenant, entryId)],
  grant_types: ['authorization_code', 'refresh_token'],
  response_types: ['code'],
  token_endpoint_auth_method: 'none',
})

/** Anyone may read it, so it does not tell whether the entry exists. */
export async function getClientDocument(deps: ToolDeps, slug: string, entryId: string) {
  if (!/^\w{1,40}$/.test(entryId)) throw new RetinueError('not_found', 'There is no such client.')
  return describeClient(deps, await getTenantBySlug(deps, slug), entryId)
}
