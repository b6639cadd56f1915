import type { MainTable } from '../../../aws/index.ts'
import type { TenantId } from '../../../kernel/index.ts'
import { hostOf } from '../source.ts'
import { findByServers } from '../store.ts'
import { serverOf, type ToolPins, wildcardOf } from './schema.ts'

/** The entries that the grants name, as far as they exist. With none named it makes no request. */
export async function findGrantedEntries(table: MainTable, tenantId: TenantId, grants: string[]) {
  const servers = new Set(grants.flatMap((grant) => serverOf(grant) ?? []))
  const entries = await findByServers(table, tenantId, [...servers])
  return entries.filter(({ server }) => servers.has(server))
}

/** Fixes the granted operations as they are now. A grant that names nothing gives nothing. */
export async function pinTools(
  { table }: { table: MainTable },
  tenantId: TenantId,
  grants: string[],
): Promise<ToolPins> {
  const entries = await findGrantedEntries(table, tenantId, grants)
  return entries.flatMap(({ id: entryId, server, source, hash }) => {
    if (hash === null) return []
    const named = [...new Set(grants)].filter((grant) => serverOf(grant) === server)
    const names = grants.includes(wildcardOf(server)) ? null : named
    return { entryId, server, host: hostOf(source), hash, names }
  })
}

/** They join the agent's egress list. */
export const hostsOfPins = (pins: ToolPins) => pins.flatMap(({ host }) => host ?? [])
