import type { MainTable } from '../../aws/index.ts'
import { timestampOrNull, toTimestamp } from '../../kernel/index.ts'
import { formatUsd, readTreeCosts } from '../../money/index.ts'
import { pageDescendants } from '../records/member-store.ts'
import type { Run } from '../records/run.ts'
import { findRuns } from '../records/run-store.ts'
import type { WaitingFor } from '../schema.ts'
import { jobIdsOf } from '../sharing/access.ts'
import type { RunSummary } from './schema.ts'

const waitingForOf = ({ status, notes }: Run) =>
  status === 'waiting' ? (notes.waitingFor ?? null) : null

export const summariseRun = (run: Run, cost: bigint = 0n): RunSummary => ({
  id: run.id,
  name: run.name,
  kind: run.kind,
  status: run.status,
  waitingFor: waitingForOf(run),
  costUsd: formatUsd(cost),
  createdAt: toTimestamp(run.createdAt),
  finishedAt: timestampOrNull(run.finishedAt),
})

/** The costs of the run and of each run below it. */
export const costsBelow = (table: MainTable, run: Run) =>
  readTreeCosts(table, run.tenantId, { rootRunId: run.path[0], cappedRunId: jobIdsOf(run).at(-1) })

/** Its newest runs stand for a larger tree, as reading it all would be too much for a list. */
const mostRunsLookedAt = 50
const mostPressingFirst: WaitingFor[] = ['person', 'signal', 'time']

/** A run that waits for its children is at work, unless they all wait for something outside. */
export async function heldUpBy(table: MainTable, run: Run): Promise<WaitingFor | null> {
  const own = waitingForOf(run)
  if (own !== 'children') return own

  const { items } = await pageDescendants(table, run, { limit: mostRunsLookedAt, reverse: true })
  const unfinished = (await findRuns(table, items)).filter(({ finishedAt }) => !finishedAt)
  const causes = unfinished.map(waitingForOf)
  if (causes.includes(null)) return null
  return mostPressingFirst.find((cause) => causes.includes(cause)) ?? null
}
