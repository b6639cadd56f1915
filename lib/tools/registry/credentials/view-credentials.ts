import type { MainTable } from '../../../aws/index.ts'
import { toTimestamp } from '../../../kernel/index.ts'
import { nameOf } from '../../../tenants/index.ts'
import { audienceOf } from '../source.ts'
import type { StoredEntry } from '../store.ts'
import type { Credential } from './schema.ts'
import { findCredentials } from './store.ts'

/** By entry id: the agent's credentials, or with no agent the entries' own. It checks no rights. */
export async function viewCredentials(
  deps: { table: MainTable },
  entries: StoredEntry[],
  agentId: string | null,
): Promise<Map<string, Credential>> {
  const refs = entries.map(({ tenantId, id }) => ({ tenantId, entryId: id, agentId }))
  const audiences = new Map(entries.map(({ id, source }) => [id, audienceOf(source)]))
  const stored = await findCredentials(deps.table, refs)
  const valid = stored.filter(({ entryId, audience }) => audiences.get(entryId) === audience)
  const [first] = valid
  if (!first) return new Map()

  const owners = valid.map(({ ownerId }) => ({ kind: 'principal' as const, id: ownerId }))
  const names = await nameOf(deps, first.tenantId, owners)
  return new Map(
    valid.map(({ entryId, expiryCause, expiresOn, ownerId, setAt }) => [
      entryId,
      {
        status: expiryCause ? 'expired' : 'set',
        ...{ expiryCause, expiresOn, ownerId },
        ownerName: names.get(ownerId) ?? null,
        setAt: toTimestamp(setAt),
      },
    ]),
  )
}
