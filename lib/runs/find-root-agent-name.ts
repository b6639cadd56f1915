import type { MainTable } from '../aws/index.ts'
import type { TenantId } from '../kernel/index.ts'
import { findRun } from './records/run-store.ts'

/** All that finance may know of a run tree. Undefined unless the run is the root of one. */
export async function findRootAgentName(
  deps: { table: MainTable },
  tenantId: TenantId,
  id: string,
) {
  const run = await findRun(deps.table, { tenantId, id })
  return run?.path.length === 1 ? run.chain[0]?.name : undefined
}
