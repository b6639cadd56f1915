import type { Execution } from '../aws/index.ts'
import type { TenantId } from '../kernel/index.ts'
import type { Activity } from '../threads/index.ts'
import type { RunDeps } from './deps.ts'
import { liveChildren } from './records/calls.ts'
import { cancelSignal, executionOf, type Run, type RunRef } from './records/run.ts'
import { findRun } from './records/run-store.ts'
import { type SignalChange, storeSignal, storeTaskToken } from './records/signal-store.ts'
import { listLiveSteps } from './records/step-store.ts'
import { startExecution } from './restart-runs.ts'

export async function wake(deps: RunDeps, run: Run | undefined): Promise<void> {
  if (run?.taskToken) await deps.workflows.wake(run.taskToken)
}

/** Safe to repeat. A run that has ended ignores it, and then the answer is undefined. */
export async function signalRun(deps: RunDeps, ref: RunRef, change: SignalChange) {
  const run = await storeSignal(deps.table, ref, change, deps.clock.now())
  await wake(deps, run)
  return run
}

export async function cancelChildren(deps: RunDeps, tenantId: TenantId, children: Activity[]) {
  await Promise.all(children.map(({ runId }) => cancelTree(deps, { tenantId, id: runId })))
}

/** It goes on below runs that have ended, as a turn's deferred delegate outlives the turn. */
export async function cancelTree(deps: RunDeps, ref: RunRef): Promise<void> {
  const signalled = await signalRun(deps, ref, { add: cancelSignal })
  // Its parent may never get to launch it.
  if (signalled?.leaseCount === 0) await startExecution(deps, executionOf(signalled))

  const run = signalled ?? (await findRun(deps.table, ref))
  if (run) await cancelChildren(deps, run.tenantId, liveChildren(await listLiveSteps(deps, run)))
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
