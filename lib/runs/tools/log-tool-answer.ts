import { logAnswer } from '../../tools/index.ts'
import type { RunDeps } from '../deps.ts'
import type { Run } from '../records/run.ts'
import type { Outcome } from '../records/step.ts'
import { Decision } from '../requests/schema.ts'
import { findRequest } from '../requests/store.ts'

/** Adds how a request for a tool call ended to the decision that caused it. Safe to repeat. */
export async function logToolAnswer(deps: RunDeps, request: Run, id: string, outcome: Outcome) {
  const call = { tenantId: request.tenantId, id }
  if (outcome.status !== 'succeeded') {
    const isLate = outcome.error.code === 'timed_out'
    return logAnswer(deps, { ...call, outcome: isLate ? 'timed_out' : 'withdrawn' })
  }
  const { action, comment } = Decision.parse(outcome.output)
  const byId = (await findRequest(deps.table, request))?.decided?.by
  const verdict = action === 'approve' ? 'approved' : 'rejected'
  return logAnswer(deps, { ...call, outcome: verdict, byId, comment })
}
