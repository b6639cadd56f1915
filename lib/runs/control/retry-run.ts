import { requireUsableAgent } from '../../agents/index.ts'
import { transact } from '../../aws/index.ts'
import { type Actor, RetinueError, requireRight } from '../../kernel/index.ts'
import { admitRequest } from '../../money/index.ts'
import type { RunDeps } from '../deps.ts'
import { executionOf } from '../records/run.ts'
import { startExecution } from '../restart-runs.ts'
import type { RetryRunInput } from '../schema.ts'
import { prepareRetry } from './prepare-retry.ts'
import { requireOwnJob } from './require-own-run.ts'

/** Goes on from the failed step, at every level of the tree. Finished steps are kept. */
export async function retryRun(deps: RunDeps, actor: Actor, runId: string, input: RetryRunInput) {
  requireRight(actor, 'use')
  const failed = await requireOwnJob(deps, actor, runId)
  if (failed.status !== 'failed') {
    const detail = `Only a failed run can be retried, and this one's status is ${failed.status}.`
    throw new RetinueError('wrong_status', detail)
  }
  if (failed.kind === 'request') {
    throw new RetinueError('wrong_status', 'A request cannot be retried. Have the agent ask again.')
  }
  if (failed.mode === 'live') await requireUsableAgent(deps, actor, failed.agentId)
  await admitRequest(deps, actor)

  const caps = input.maxCostUsd === undefined ? [] : [{ id: runId, limitUsd: input.maxCostUsd }]
  const { run, writes } = await prepareRetry(deps, failed, caps)
  // If this fails, a second click has just retried it.
  if (await transact(...writes)) await startExecution(deps, executionOf(run))
  return { id: runId }
}
