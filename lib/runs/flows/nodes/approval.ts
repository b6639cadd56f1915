import type { NodeOf } from '../../../agents/index.ts'
import { Decision } from '../../requests/schema.ts'
import { fillRequired } from '../mapping.ts'
import { NodeFailure } from '../node-failure.ts'
import { message, say } from '../prompts/index.ts'
import { agentOf, attempt, outputOf, type Play, type Scene } from '../scene.ts'
import { awaitInTime } from './wait.ts'

function rejection({ comment }: Decision, key: string) {
  const detail = comment ? `It was rejected: ${comment}` : 'It was rejected.'
  return new NodeFailure({ code: 'rejected', detail }, [key], 'rejected')
}

/** Gives the work as it was approved, or the answer. */
export function* playApproval(node: NodeOf<'approval'>, scene: Scene): Play<string> {
  const { approver, timeoutMinutes, asks, reviserId, maxRevisions } = node
  const { progress } = scene
  let work = () => fillRequired(node.work, scene.values)

  for (let round = 1; ; round++) {
    const title = round === 1 ? progress.name : `${progress.name}, revision ${round - 1}`
    const mayEdit = asks === 'approval'
    const maySendBack = reviserId !== undefined && round <= maxRevisions
    const question = { approver, timeoutMinutes, asks, title, mayEdit, maySendBack }
    progress.note = asks === 'answer' ? 'Waiting for an answer' : 'Waiting for approval'
    const { key, output } = yield* awaitInTime(scene, {
      key: `ask-${round}`,
      label: title,
      errand: () => ({ to: 'person', question, text: work() }),
    })

    const decision = Decision.parse(output)
    if (decision.action === 'approve' || decision.action === 'answer') {
      const approved = decision.edited ? 'Approved with changes' : 'Approved'
      progress.note = asks === 'answer' ? 'Answered' : approved
      return decision.text
    }
    if (decision.action === 'reject' || !maySendBack) throw rejection(decision, key)

    // The work is never cut to fit, as what the reviser did not see would be lost from it.
    const parts = { work: decision.text, comment: decision.comment ?? '' }
    progress.note = `Revision ${round} of ${maxRevisions}`
    const reply = yield* attempt(scene, {
      key: `revise-${round}`,
      label: `${agentOf(scene, reviserId).name}, revision ${round}`,
      errand: () => say(reviserId, message('revise', parts)),
    })
    const revised = outputOf(reply)
    work = () => fillRequired('{{revised}}', new Map([['revised', revised]]))
  }
}
