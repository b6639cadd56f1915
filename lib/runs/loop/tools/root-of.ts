import type { Run } from '../../records/run.ts'
import { findRun } from '../../records/run-store.ts'
import { LeaseLost } from '../journal.ts'
import type { Workspace } from '../workspace.ts'

/** The run at the top of the tree, whose thread has the file area and the known addresses. */
export async function rootOf(workspace: Workspace): Promise<Run> {
  const { run } = workspace.journal
  if (run.path.length === 1) return run
  workspace.root ??= await findRun(workspace.deps.table, {
    tenantId: run.tenantId,
    id: run.path[0],
  })
  // Its thread is being erased, and this run with it.
  if (!workspace.root) throw new LeaseLost()
  return workspace.root
}
