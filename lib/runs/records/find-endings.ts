import type { MainTable } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { findRuns } from './run-store.ts'

/** How those of the runs that have ended, and are still stored, did so. */
export async function findEndings(table: MainTable, tenantId: TenantId, runIds: string[]) {
  const runs = await findRuns(
    table,
    runIds.map((id) => ({ tenantId, id })),
  )
  return runs.flatMap(({ id, status, createdAt, retries }) =>
    status === 'succeeded' || status === 'failed' || status === 'cancelled'
      ? [{ runId: id, startedAt: createdAt, attempt: retries, outcome: status }]
      : [],
  )
}
