import { type Actor, RetinueError, requireRight, toTimestamp } from '../kernel/index.ts'
import { formatUsd, listTreeRows, sum } from '../money/index.ts'
import type { RunDeps } from './deps.ts'
import type { Run } from './records/run.ts'
import { findRun, findRuns } from './records/run-store.ts'
import { childrenOf, outcomeOf } from './records/step.ts'
import { listSteps } from './records/step-store.ts'
import type { RunView } from './schema.ts'

/** Someone else's run answers as one that never existed, whatever the caller's role. */
export async function requireOwnRun(deps: RunDeps, actor: Actor, id: string): Promise<Run> {
  requireRight(actor, 'use')
  const run = await findRun(deps.table, { tenantId: actor.tenantId, id })
  if (run?.principalId !== actor.id) throw new RetinueError('not_found', `There is no run ${id}.`)
  return run
}

export async function getRun(deps: RunDeps, actor: Actor, runId: string): Promise<RunView> {
  const run = await requireOwnRun(deps, actor, runId)
  const { tenantId, finishedAt } = run

  const steps = await listSteps(deps, run)
  const childRefs = childrenOf(steps).map(({ runId: id }) => ({ tenantId, id }))
  const children = await findRuns(deps.table, childRefs)
  // Last, so that a run shown as ended is shown with all of its cost.
  const rows = await listTreeRows(deps.table, tenantId, run.path[0])

  const summarise = ({ id, name, kind, status }: Run) => {
    const below = rows.filter(({ owners: { rootRunId, viaRunIds = [], runId: ownId } }) =>
      [rootRunId, ...viaRunIds, ownId].includes(id),
    )
    return { id, name, kind, status, costUsd: formatUsd(sum(below.map(({ amount }) => amount))) }
  }
  const outcome = finishedAt === undefined ? undefined : outcomeOf(steps)
  return {
    ...summarise(run),
    output: outcome?.status === 'succeeded' ? outcome.output : null,
    truncated: outcome?.status === 'succeeded' && outcome.truncated,
    error: outcome && outcome.status !== 'succeeded' ? outcome.error : null,
    children: children.map(summarise),
    createdAt: toTimestamp(run.createdAt),
    finishedAt: finishedAt === undefined ? null : toTimestamp(finishedAt),
  }
}
