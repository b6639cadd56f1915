import pMap from 'p-map'
import type { BudgetRefusal, TenantId } from '../../kernel/index.ts'
import { hasRoomFor, readTerms, resetsAtOf, type Terms } from '../../money/index.ts'
import type { RunDeps } from '../deps.ts'
import { fundedSignal } from '../records/run.ts'
import { signalRun } from '../signals.ts'
import { eachStalledRun, findStalledRun, type StalledRun } from './store.ts'

/** A new time zone moves the reset. The run then tries again, and learns the new one. */
async function isWorthTrying(
  deps: RunDeps,
  tenantId: TenantId,
  terms: Terms,
  budget: BudgetRefusal,
) {
  if (resetsAtOf(terms.calendar, budget.period, deps.clock.now()) !== budget.resetsAt) return true
  return hasRoomFor(deps, tenantId, budget, terms)
}

async function wakeIfFunded(
  deps: RunDeps,
  tenantId: TenantId,
  stalled: Iterable<StalledRun> | AsyncIterable<StalledRun>,
) {
  let reading: Promise<Terms> | undefined
  async function consider({ runId, budget }: StalledRun) {
    reading ??= readTerms(deps, tenantId)
    if (!(await isWorthTrying(deps, tenantId, await reading, budget))) return
    await signalRun(deps, { tenantId, id: runId }, { add: fundedSignal })
  }
  await pMap(stalled, consider, { concurrency: 10 })
}

/** Wakes each run whose budget now has room. Safe to repeat: a run woken twice goes on once. */
export const wakeStalledRuns = (deps: RunDeps, tenantId: TenantId) =>
  wakeIfFunded(deps, tenantId, eachStalledRun(deps.table, tenantId))

/** For a run that has just stalled: its budget may have been raised since the refusal. */
export async function wakeStalledRun(deps: RunDeps, tenantId: TenantId, id: string) {
  const stalled = await findStalledRun(deps.table, { tenantId, id })
  await wakeIfFunded(deps, tenantId, stalled ? [stalled] : [])
}
