import pMap from 'p-map'
import { type Execution, listDue } from '../aws/index.ts'
import type { RunDeps } from './deps.ts'
import { raiseGeneration } from './records/lease-store.ts'
import { executionOf, type Run, type RunRef } from './records/run.ts'
import { findRun } from './records/run-store.ts'

const always = Number.MAX_SAFE_INTEGER

/** For a run that is stored. It is due, so if this fails the sweeper starts it a little later. */
export async function startExecution(deps: RunDeps, execution: Execution): Promise<void> {
  await deps.workflows.start(execution).catch((error: unknown) => {
    deps.log.error('An execution did not start.', error, execution)
  })
}

/** Moves the run to a new execution. Older ones exit at their next write. */
export async function restartRun(deps: RunDeps, run: Run, dueByMs = always): Promise<void> {
  const raised = await raiseGeneration(deps.table, run, { dueByMs, nowMs: deps.clock.now() })
  if (raised) await deps.workflows.start(executionOf(raised))
}

/** One run's fault does not hold up the others. */
async function forEachDueRun(deps: RunDeps, dueByMs: number, act: (run: Run) => Promise<void>) {
  // Listed first, because a restart moves a run within the index.
  const due: RunRef[] = []
  for await (const { tenantId, dueId } of listDue(deps.table, 'run', dueByMs)) {
    due.push({ tenantId, id: dueId })
  }

  async function attempt({ tenantId, id }: RunRef) {
    try {
      const run = await findRun(deps.table, { tenantId, id })
      if (run) await act(run)
    } catch (error) {
      deps.log.error('A run could not be restarted.', error, { tenantId, runId: id })
    }
  }
  await pMap(due, attempt, { concurrency: 10 })
}

export function restartOverdueRuns(deps: RunDeps): Promise<void> {
  const now = deps.clock.now()
  return forEachDueRun(deps, now, (run) => restartRun(deps, run, now))
}

/** For a host whose executions died with it. */
export async function restartUnfinishedRuns(deps: RunDeps): Promise<void> {
  const executions: Execution[] = []
  await forEachDueRun(deps, always, async (run) => {
    const takeover = { dueByMs: always, nowMs: deps.clock.now(), hostDied: true }
    const raised = await raiseGeneration(deps.table, run, takeover)
    if (raised) executions.push(executionOf(raised))
  })
  // Only now, or a parent could start a child that is then taken over in the middle of a paid call.
  for (const execution of executions) await startExecution(deps, execution)
}
