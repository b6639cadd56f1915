import type { Execution } from '../aws/index.ts'
import type { TenantId } from '../kernel/index.ts'
import type { Activity } from '../threads/index.ts'
import type { RunDeps } from './deps.ts'
import { cancelSignal, type Run, type RunRef } from './records/run.ts'
import { storeSignal, storeTaskToken } from './records/signal-store.ts'
import { childrenOf } from './records/step.ts'
import { listSteps } from './records/step-store.ts'

export async function wake(deps: RunDeps, run: Run | undefined): Promise<void> {
  if (run?.taskToken) await deps.workflows.wake(run.taskToken)
}

/** Safe to repeat. A run that has ended ignores it. */
export async function signalRun(deps: RunDeps, run: RunRef, signal: string): Promise<void> {
  await wake(deps, await storeSignal(deps.table, run, signal, deps.clock.now()))
}

export async function cancelChildren(deps: RunDeps, tenantId: TenantId, children: Activity[]) {
  for (const { runId } of children) await cancelTree(deps, { tenantId, id: runId })
}

/** It goes on below runs that have ended, as a turn's deferred delegate outlives the turn. */
export async function cancelTree(deps: RunDeps, run: RunRef): Promise<void> {
  await signalRun(deps, run, cancelSignal)
  await cancelChildren(deps, run.tenantId, childrenOf(await listSteps(deps, run)))
}

/** Leaves the execution waiting for the run's next signal, unless that has come already. */
export async function park(
  deps: RunDeps,
  execution: Execution,
  waiting: { signalCount: number; taskToken: string },
): Promise<void> {
  const parked = await storeTaskToken(deps.table, execution, waiting)
  if (!parked) await deps.workflows.wake(waiting.taskToken)
}
