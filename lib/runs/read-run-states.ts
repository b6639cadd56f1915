import type { MainTable } from '../aws/index.ts'
import type { TenantId } from '../kernel/index.ts'
import { findRuns } from './records/run-store.ts'

/** How runs stand, by id, with nothing of their work. It checks no rights: the caller does. */
export async function readRunStates(table: MainTable, tenantId: TenantId, ids: string[]) {
  const runs = await findRuns(
    table,
    ids.map((id) => ({ tenantId, id })),
  )
  return new Map(
    runs.map(({ id, status, finishedAt, notes }) => [
      id,
      { status, finishedAt, errorCode: notes.errorCode },
    ]),
  )
}
