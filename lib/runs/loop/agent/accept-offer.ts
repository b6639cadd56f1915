import { findRuns } from '../../records/run-store.ts'
import { childrenOf } from '../../records/step.ts'
import { listLiveSteps } from '../../records/step-store.ts'
import { decideRequest } from '../../requests/decide-request.ts'
import { findRequest } from '../../requests/store.ts'
import { takeClearance, type Workspace } from '../workspace.ts'
import { earlierTurns } from './earlier-turns.ts'

/**
 * A person may agree to an offer in words. The model judges whether they did, but only an offer
 * that they have just seen and replied to can start, and with the task that they saw.
 */
export async function acceptStandingOffer(workspace: Workspace, agentId: string): Promise<boolean> {
  const { deps, journal, conversation } = workspace
  const { run } = journal
  if (run.reportsInARow > 0) return false

  const activities = earlierTurns(run, conversation).at(-1)?.reply?.activities ?? []
  const refs = activities
    .filter(({ kind }) => kind === 'offer')
    .map(({ runId }) => ({ tenantId: run.tenantId, id: runId }))
  const offer = (await findRuns(deps.table, refs)).find((offered) => offered.agentId === agentId)
  const [gate] = offer ? childrenOf(await listLiveSteps(deps, offer)) : []
  const request =
    gate && (await findRequest(deps.table, { tenantId: run.tenantId, id: gate.runId }))
  if (!request) return false

  // It may have been accepted already: by its button, or by an attempt that was cut off.
  if (request.status === 'open') {
    const { actor } = await takeClearance(workspace)
    await decideRequest(deps, actor, request.id, { action: 'approve' })
    return true
  }
  return (request.decided?.at ?? 0) >= run.createdAt && offer?.status !== 'cancelled'
}
