import { transact } from '../../../aws/index.ts'
import type { OpenCall } from '../../records/calls.ts'
import type { Outcome } from '../../records/step.ts'
import { taskOf } from '../../records/task.ts'
import { Decision } from '../../requests/schema.ts'
import { addressesIn } from '../../tools/addresses/addresses-in.ts'
import { putAddresses } from '../../tools/addresses/store.ts'
import { answerCall } from '../children/answer-call.ts'
import type { Journal } from '../journal.ts'
import type { Workspace } from '../workspace.ts'
import { rootOf } from './root-of.ts'

/** An approved call is taken up again. Any other is answered with why it was not sent. */
export function takeApproval(
  journal: Journal,
  { id: callId, approval }: OpenCall,
  outcome: Outcome,
) {
  if (outcome.status !== 'succeeded') {
    const { code } = outcome.error
    const cause =
      code === 'timed_out' ? 'Nobody approved the call in time' : 'The request was withdrawn'
    return answerCall(journal, callId, `${code}: ${cause}, so nothing was sent.`, code)
  }
  const { action, comment } = Decision.parse(outcome.output)
  if (action === 'approve') {
    return journal.add({ type: 'approved', callId, ruleId: approval?.ruleId ?? null })
  }
  const text = 'rejected: A person rejected the call, so nothing was sent. Do not ask for it again.'
  answerCall(journal, callId, comment ? `${text}\n\nComment: ${comment}` : text, 'rejected', {
    reason: comment ?? '',
  })
}

/** For a request's run as it ends: an address that a person wrote in replying may be read. */
export async function keepAddressesOfAnswer(workspace: Workspace, outcome: Outcome) {
  const { deps, journal } = workspace
  if (outcome.status !== 'succeeded') return
  const { text, comment } = Decision.parse(outcome.output)
  const byModel = new Set(addressesIn(taskOf(journal.steps)))
  const added = [...addressesIn(text)].filter((url) => !byModel.has(url))
  const urls = [...added, ...addressesIn(comment ?? '')]
  if (urls.length === 0) return
  await transact(putAddresses(deps.table, await rootOf(workspace), journal.run.id, urls))
}
