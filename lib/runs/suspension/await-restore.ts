import pMap from 'p-map'
import { transact } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { readSuspensions } from '../../tenants/index.ts'
import type { RunDeps } from '../deps.ts'
import type { RunRef } from '../records/run.ts'
import { signalRun } from '../signals.ts'
import { eachSuspendedRun, putSuspendedRun } from './store.ts'

/** False if the tenant is back already. The run is listed first, so that no restore can miss it. */
export async function awaitRestore(deps: RunDeps, run: RunRef): Promise<boolean> {
  await transact(putSuspendedRun(deps.table, run, deps.clock.now()))
  const { suspension } = await readSuspensions(deps.table, run.tenantId)
  return suspension !== undefined
}

/** Safe to repeat: it leaves no signal behind, and only has each run look again. */
export async function wakeSuspendedRuns(deps: RunDeps, tenantId: TenantId): Promise<void> {
  await pMap(
    eachSuspendedRun(deps.table, tenantId),
    ({ runId }) => signalRun(deps, { tenantId, id: runId }, { remove: 'suspended' }),
    { concurrency: 10 },
  )
}
