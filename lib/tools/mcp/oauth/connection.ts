import { type Actor, RetinueError, requireRight } from '../../../kernel/index.ts'
import { getTenant } from '../../../tenants/index.ts'
import type { ToolDeps } from '../../deps.ts'
import { discardCredential } from '../../registry/credentials/keep-credential.ts'
import { requireEntry } from '../../registry/revise.ts'
import { redirectUriOf } from './describe-client.ts'
import { findGrant } from './find-grant.ts'
import { prepareRevocation } from './revocation.ts'
import type { Connection } from './schema.ts'

export async function requireOAuthEntry(deps: ToolDeps, actor: Actor, id: string) {
  requireRight(actor, 'manage')
  const entry = await requireEntry(deps, { tenantId: actor.tenantId, id })
  const { source, tenantId } = entry
  if (source.kind !== 'mcp' || source.auth.type !== 'oauth') {
    throw new RetinueError('wrong_status', `${entry.name} is not an MCP server that takes OAuth.`)
  }
  return { admin: actor, entry, source, server: { tenantId, entryId: id, url: source.url } }
}

export async function getConnection(deps: ToolDeps, actor: Actor, id: string): Promise<Connection> {
  const { server } = await requireOAuthEntry(deps, actor, id)
  const [tenant, held] = await Promise.all([
    getTenant(deps.table, server.tenantId),
    findGrant(deps, server),
  ])
  const redirectUri = redirectUriOf(deps, tenant, id)
  if (!held) return { redirectUri, issuer: null, scope: null, ownScope: null, ownClientId: null }

  const { authority, scope = null, ownScope = null, client, isOwnClient } = held.grant
  const ownClientId = isOwnClient ? client.client_id : null
  return { redirectUri, issuer: authority.issuer, scope, ownScope, ownClientId }
}

/** Erases the tokens, then asks the server to forget them. Safe to repeat. */
export async function disconnect(deps: ToolDeps, actor: Actor, id: string): Promise<Connection> {
  const { admin, entry } = await requireOAuthEntry(deps, actor, id)
  const revoke = await prepareRevocation(deps, entry)
  await discardCredential(deps, admin, { entry, agent: null })
  await revoke()
  return getConnection(deps, actor, id)
}
