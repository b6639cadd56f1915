import { type Actor, RetinueError, requireRight } from '../../kernel/index.ts'
import type { RunDeps } from '../deps.ts'
import { jobIdsOf, type Run } from '../records/run.ts'
import { findRun } from '../records/run-store.ts'
import { findShared } from './store.ts'

export type ReadableRun = {
  run: Run
  isOwn: boolean
  /** The runs above it that the reader may see too, from the top. */
  ancestorIds: string[]
}

export const noSuchRun = (id: string) => new RetinueError('not_found', `There is no run ${id}.`)

/**
 * For whoever started the run, and for those with whom a job at or above it is shared. A job that
 * came from a chat opens nothing of that chat. Anyone else finds nothing, whatever their role.
 */
export async function requireReadableRun(
  deps: RunDeps,
  actor: Actor,
  id: string,
): Promise<ReadableRun> {
  requireRight(actor, 'use')
  const { tenantId } = actor
  const run = await findRun(deps.table, { tenantId, id })
  if (!run) throw noSuchRun(id)
  if (run.principalId === actor.id) return { run, isOwn: true, ancestorIds: run.path.slice(0, -1) }

  const jobs = jobIdsOf(run).map((jobId) => ({ tenantId, id: jobId }))
  const [shared] = await findShared(deps.table, jobs, actor.id)
  if (!shared) throw noSuchRun(id)
  return { run, isOwn: false, ancestorIds: run.path.slice(run.path.indexOf(shared.id), -1) }
}
