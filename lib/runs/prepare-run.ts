import { randomUUID } from 'node:crypto'
import type { Write } from '../aws/index.ts'
import type { RunDeps } from './deps.ts'
import type { Run } from './records/run.ts'
import { putNewRun } from './records/run-store.ts'
import { type Snapshot, storeSnapshot } from './records/snapshot.ts'
import type { Step } from './records/step.ts'
import { putStep } from './records/step-store.ts'

export type RunPlan = Pick<Run, 'tenantId' | 'id' | 'principalId'> &
  Partial<Pick<Run, 'path' | 'chain' | 'parent' | 'turn' | 'reportsInARow' | 'requestHash'>> & {
    snapshot: Snapshot
    text: string
    /** The creator will advance it at once, so it is born with a lease. */
    inline?: boolean
  }

export type PreparedRun = { run: Run; steps: Step[]; writes: Write[] }

/** The writes that create a run, for the caller to commit with whatever caused it. */
export async function prepareRun(deps: RunDeps, plan: RunPlan): Promise<PreparedRun> {
  const { snapshot, text, inline, ...given } = plan
  const { agent, skill } = snapshot
  const run: Run = {
    kind: skill ? 'skill' : 'agent',
    name: skill?.name ?? agent.name,
    mode: 'live',
    agentId: agent.id,
    snapshotHash: await storeSnapshot(deps.blobs, plan.tenantId, snapshot),
    path: [plan.id],
    chain: [{ id: agent.id, name: agent.name }],
    reportsInARow: 0,
    ...given,
    createdAt: deps.clock.now(),
    status: inline ? 'running' : 'queued',
    generation: 1,
    leaseOwner: inline ? randomUUID() : undefined,
    leaseCount: inline ? 1 : 0,
    fruitlessLeases: inline ? 1 : 0,
    signals: new Set(),
  }
  const input: Step = { type: 'input', text, at: run.createdAt, costUsd: '0' }
  const writes = [putNewRun(deps.table, run), await putStep(deps, run, 0, input)]
  return { run, steps: [input], writes }
}
