import { type Actor, toTimestamp } from '../../kernel/index.ts'
import { formatUsd, type LedgerRow, listTreeRows, sum } from '../../money/index.ts'
import { showOutput } from '../../skills/index.ts'
import { requireOwnRun } from '../control/require-own-run.ts'
import type { RunDeps } from '../deps.ts'
import type { Run } from '../records/run.ts'
import { findRuns } from '../records/run-store.ts'
import { childrenOf, costOf, outcomeOf } from '../records/step.ts'
import { listSteps } from '../records/step-store.ts'
import type { RunView } from './schema.ts'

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
  const summarise = ({ id, name, kind, status, notes }: Run, extra = 0n) => {
    const cost = total(rows.filter((row) => isBelow(row, id))) + extra
    const waitingFor = status === 'waiting' ? (notes.waitingFor ?? null) : null
    return { id, name, kind, status, waitingFor, costUsd: formatUsd(cost) }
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
