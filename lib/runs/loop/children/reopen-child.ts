import { prepareRetry } from '../../control/prepare-retry.ts'
import type { OpenCall } from '../../records/calls.ts'
import { executionOf } from '../../records/run.ts'
import { findRun } from '../../records/run-store.ts'
import { startExecution } from '../../restart-runs.ts'
import type { Workspace } from '../workspace.ts'
import { emitStarted } from './begin-child.ts'
import { collectChild } from './collect-child.ts'

const stoppingMs = 2000

/** Takes a retry down the tree. A child that is still stopping is waited for. */
export async function reopenChild(workspace: Workspace, call: OpenCall): Promise<void> {
  const { deps, journal } = workspace
  const child = await findRun(deps.table, { tenantId: journal.run.tenantId, id: call.child.runId })
  if (child?.finishedAt === undefined) {
    workspace.restUntilMs = deps.clock.now() + stoppingMs
    return
  }

  emitStarted(journal, call.id, call.child)
  if (child.status === 'succeeded') return collectChild(workspace, call)

  const { run, writes } = await prepareRetry(deps, child, journal.run.caps)
  journal.add({ type: 'reopened', callId: call.id }, ...writes)
  await journal.save()
  await startExecution(deps, executionOf(run))
}
