import type { TenantId } from '../../kernel/index.ts'
import type { RunDeps } from '../deps.ts'
import { revokedSignal } from '../records/run.ts'
import { signalRun } from '../signals.ts'
import { pageBoard } from '../views/board-store.ts'

const jobsAtOnce = 10

/**
 * Fails the open jobs of a former person or a revoked key. Nobody else may steer them, so one that
 * is paused or waiting would keep its requests open and hold up its schedule. Safe to repeat.
 */
export async function stopJobsOfLeaver(deps: RunDeps, tenantId: TenantId, principalId: string) {
  const range = { column: 'open' as const, sinceMs: 0, limit: jobsAtOnce }
  let cursor: string | undefined
  do {
    const page = await pageBoard(deps.table, { tenantId, id: principalId }, { ...range, cursor })
    await Promise.all(page.items.map((job) => signalRun(deps, job, { add: revokedSignal })))
    cursor = page.next ?? undefined
  } while (cursor)
}
