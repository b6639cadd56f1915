import { type Actor, RetinueError, requireRight } from '../../kernel/index.ts'
import type { RunDeps } from '../deps.ts'
import type { Run } from '../records/run.ts'
import { findRun } from '../records/run-store.ts'

export const noSuchRun = (id: string) => new RetinueError('not_found', `There is no run ${id}.`)

/** Someone else's run answers as one that never existed, whatever the caller's role. */
export async function requireOwnRun(deps: RunDeps, actor: Actor, id: string): Promise<Run> {
  requireRight(actor, 'use')
  const run = await findRun(deps.table, { tenantId: actor.tenantId, id })
  if (run?.principalId !== actor.id) throw noSuchRun(id)
  return run
}

/** A run that another waits for follows its parent, so only the job above it can be steered. */
export async function requireOwnJob(deps: RunDeps, actor: Actor, id: string): Promise<Run> {
  const run = await requireOwnRun(deps, actor, id)
  if (run.job) return run
  const detail = run.parent
    ? 'This is part of a larger run. Do that to the run at the top.'
    : 'Only a run in the background can do that. In a chat, stop or retry the message.'
  throw new RetinueError('wrong_status', detail)
}
