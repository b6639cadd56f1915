import type { ToolDeps } from '../../deps.ts'
import { unsealCredential } from '../../registry/credentials/keep-credential.ts'
import { findCredential, type StoredCredential } from '../../registry/credentials/store.ts'
import { audienceOf } from '../../registry/source.ts'
import type { ServerRef } from '../server.ts'
import { Grant } from './grant.ts'

export type HeldGrant = { credential: StoredCredential; grant: Grant }

/** One that was given for an earlier address does not count. */
export async function findOwnCredential(
  { table }: ToolDeps,
  { tenantId, entryId, url }: ServerRef,
) {
  const credential = await findCredential(table, { tenantId, entryId, agentId: null })
  const audience = audienceOf({ kind: 'mcp', url, auth: { type: 'oauth' } })
  return credential?.audience === audience ? credential : undefined
}

export async function findGrant(deps: ToolDeps, server: ServerRef): Promise<HeldGrant | undefined> {
  const credential = await findOwnCredential(deps, server)
  if (!credential) return undefined
  const grant = Grant.parse(JSON.parse(await unsealCredential(deps.vault, credential)))
  return { credential, grant }
}
