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

async function restartRunsDueBy(deps: RunDeps, dueByMs: number) {
  // Listed first, because a restart moves a run within the index.
  const due: RunRef[] = []
  for await (const { tenantId, dueId } of listDue(deps.table, 'run', dueByMs)) {
    due.push({ tenantId, id: dueId })
  }

  for (const ref of due) {
    try {
      const run = await findRun(deps.table, ref)
      if (run) await restartRun(deps, run, dueByMs)
    } catch (error) {
      deps.log.error('A run could not be restarted.', error, {
        tenantId: ref.tenantId,
        runId: ref.id,
      })
    }
  }
}

export const restartOverdueRuns = (deps: RunDeps) => restartRunsDueBy(deps, deps.clock.now())

/** For a host whose executions died with it. */
export const restartUnfinishedRuns = (deps: RunDeps) => restartRunsDueBy(deps, always)
