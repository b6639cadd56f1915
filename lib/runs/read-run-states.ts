import type { MainTable } from '../aws/index.ts'
import type { TenantId } from '../kernel/index.ts'
import type { Run, RunRef } from './records/run.ts'
import { findRuns } from './records/run-store.ts'
import { holdUpOf } from './views/summarise-run.ts'

const stateOf = async (table: MainTable, run: Run) => ({
  status: run.status,
  heldUpBy: (await holdUpOf(table, run)).heldUpBy,
  finishedAt: run.finishedAt,
  errorCode: run.notes.errorCode,
})

/** How runs stand, by id, with nothing of their work. It checks no rights: the caller does. */
export async function readRunStates(table: MainTable, tenantId: TenantId, ids: string[]) {
  const runs = await findRuns(
    table,
    ids.map((id) => ({ tenantId, id })),
  )
  const entries = runs.map(async (run) => [run.id, await stateOf(table, run)] as const)
  return new Map(await Promise.all(entries))
}

/** One read, where a run's state may also take reading its tree. */
export async function isRunGoing(table: MainTable, ref: RunRef) {
  const [run] = await findRuns(table, [ref])
  return run !== undefined && run.finishedAt === undefined
}
