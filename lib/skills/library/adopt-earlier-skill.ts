import { transact } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import type { StoreDeps } from './deps.ts'
import { findHeads } from './head-store.ts'
import { headWrites } from './head-writes.ts'

/** Stores the head of a skill that has versions alone. Whoever saves one meanwhile has done so too. */
export async function adoptEarlierSkill(deps: StoreDeps, tenantId: TenantId, id: string) {
  const [record] = await findHeads(deps, tenantId, [id])
  if (record?.revision !== 0 || record.head.scope !== 'tenant') return
  await transact(...headWrites(deps.table, tenantId, record, { head: record.head }))
}
