import { formatUsd } from '../../money/index.ts'
import type { RunDeps } from '../deps.ts'
import { callsOf } from '../records/calls.ts'
import type { RunRef } from '../records/run.ts'
import { findRun } from '../records/run-store.ts'
import { type Outcome, outcomeOf } from '../records/step.ts'
import { listLiveSteps } from '../records/step-store.ts'
import { noSuchRun } from '../sharing/access.ts'
import { costsBelow, holdUpOf, summariseRun } from '../views/summarise-run.ts'

export type EndedTrial = { outcome: Outcome; costUsd: string }

/** How a batch stands, with each trial that has ended, by its key. It checks no rights. */
export async function readBatch(deps: RunDeps, ref: RunRef) {
  const run = await findRun(deps.table, ref)
  if (!run) throw noSuchRun(ref.id)
  const steps = await listLiveSteps(deps, run)
  // After the steps, so that every trial that has ended has its whole cost.
  const [{ total }, holdUp] = await Promise.all([
    costsBelow(deps.table, run),
    holdUpOf(deps.table, run),
  ])

  const ended = new Map<string, EndedTrial>()
  for (const { id, child, outcome } of callsOf(steps).values()) {
    const costUsd = formatUsd(total.get(child?.runId ?? '') ?? 0n)
    if (outcome) ended.set(id, { outcome, costUsd })
  }
  const outcome = outcomeOf(steps)
  return {
    ...summariseRun(run, total.get(run.id)),
    ...holdUp,
    maxCostUsd: run.caps[0]?.limitUsd ?? null,
    error: outcome?.status === 'failed' ? outcome.error : null,
    ended,
  }
}
