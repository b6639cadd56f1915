import { type Actor, RetinueError, requireRight, toTimestamp } from '../kernel/index.ts'
import { formatUsd, type LedgerRow, listTreeRows, sum } from '../money/index.ts'
import { showOutput } from '../skills/index.ts'
import type { RunDeps } from './deps.ts'
import type { Run } from './records/run.ts'
import { findRun, findRuns } from './records/run-store.ts'
import { childrenOf, costOf, outcomeOf } from './records/step.ts'
import { listSteps } from './records/step-store.ts'
import type { RunView } from './schema.ts'

/** Someone else's run answers as one that never existed, whatever the caller's role. */
export async function requireOwnRun(deps: RunDeps, actor: Actor, id: string): Promise<Run> {
  requireRight(actor, 'use')
  const run = await findRun(deps.table, { tenantId: actor.tenantId, id })
  if (run?.principalId !== actor.id) throw new RetinueError('not_found', `There is no run ${id}.`)
  return run
}

const total = (rows: LedgerRow[]) => sum(rows.map(({ amount }) => amount))

const isBelow = ({ owners }: LedgerRow, runId: string) =>
  [owners.rootRunId, ...(owners.viaRunIds ?? []), owners.runId].includes(runId)

export async function getRun(deps: RunDeps, actor: Actor, runId: string): Promise<RunView> {
  const run = await requireOwnRun(deps, actor, runId)
  const { tenantId, finishedAt } = run

  const steps = await listSteps(deps, run)
  const childRefs = childrenOf(steps).map(({ runId: id }) => ({ tenantId, id }))
  const children = await findRuns(deps.table, childRefs)
  const rows = await listTreeRows(deps.table, tenantId, run.path[0])

  // The ledger's index may not have the run's last calls yet. Its steps do.
  const booked = total(rows.filter(({ owners }) => owners.runId === run.id))
  const unindexed = costOf(steps) > booked ? costOf(steps) - booked : 0n
  const summarise = ({ id, name, kind, status }: Run, extra = 0n) => {
    const cost = total(rows.filter((row) => isBelow(row, id))) + extra
    return { id, name, kind, status, costUsd: formatUsd(cost) }
  }
  const outcome = finishedAt === undefined ? undefined : outcomeOf(steps)
  return {
    ...summarise(run, unindexed),
    output: outcome?.status === 'succeeded' ? outcome.output : null,
    text: outcome?.status === 'succeeded' ? showOutput(outcome.output) : null,
    truncated: outcome?.status === 'succeeded' && outcome.truncated,
    error: outcome && outcome.status !== 'succeeded' ? outcome.error : null,
    children: children.map((child) => summarise(child)),
    createdAt: toTimestamp(run.createdAt),
    finishedAt: finishedAt === undefined ? null : toTimestamp(finishedAt),
  }
}
