import type { Execution } from '../../aws/index.ts'
import type { RunDeps } from '../deps.ts'
import type { ExecutionFailure } from '../records/run.ts'
import { findRun } from '../records/run-store.ts'
import { restartRun } from '../restart-runs.ts'
import { signalRun } from '../signals.ts'

/**
 * Fails the run of an execution that did not end well. A new execution does that, so that the
 * run's parent, children and thread hear of it as of any failure. Safe to repeat.
 */
export async function failWithExecution(
  deps: RunDeps,
  execution: Execution,
  cause: ExecutionFailure,
) {
  const run = await findRun(deps.table, { tenantId: execution.tenantId, id: execution.runId })
  // If the execution that was to fail the run has failed too, the sweeper tries at its own pace.
  if (run?.generation !== execution.generation || run.signals.has(cause)) return
  if (await signalRun(deps, run, { add: cause })) await restartRun(deps, run)
}
