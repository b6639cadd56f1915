import { findTerm, maskText, withheldNote } from '../../tools/index.ts'
import { toolCallsIn } from '../loop/agent/replies.ts'
import { snapshotOf, type Workspace } from '../loop/workspace.ts'
import type { Snapshot } from '../records/snapshot.ts'
import { stepsOf } from '../records/step.ts'
import { logBlock } from './block.ts'
import { inputChecksOf, outputChecksOf } from './checks-of.ts'

/** Both the model and the reader get a result, so both sides' checks apply. */
export function checkResult(snapshot: Snapshot, text: string) {
  const checks = inputChecksOf(snapshot) ?? outputChecksOf(snapshot)
  if (!checks) return { text, isWithheld: false }

  const { terms, mask } = outputChecksOf(snapshot) ?? checks
  const isWithheld = findTerm(terms, text) !== undefined
  const masks = [...new Set([...mask, ...checks.mask])]
  return { text: isWithheld ? withheldNote : maskText(masks, text), isWithheld }
}

/** A result as it may be stored. One with a blocked term is withheld, and the run goes on. */
export async function screenResult(workspace: Workspace, callId: string, result: string) {
  const { text, isWithheld } = checkResult(await snapshotOf(workspace), result)
  if (isWithheld) {
    const calls = stepsOf(workspace.journal.steps, 'reply').flatMap(toolCallsIn)
    const call = calls.findLast(({ id }) => id === callId)
    await logBlock(workspace, 'The result held a blocked term, and was withheld.', call)
  }
  return text
}
