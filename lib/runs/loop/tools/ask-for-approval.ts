import { Review } from '../../../agents/index.ts'
import { excerptOf } from '../../brief.ts'
import { showToolCall } from '../../tools/show-tool-call.ts'
import { beginChild } from '../children/begin-child.ts'
import { snapshotOf, type Workspace } from '../workspace.ts'
import type { Asking, Governed } from './govern-call.ts'

/** The approver can neither edit the call nor send it back, so what they see is what is sent. */
export async function askForApproval(
  workspace: Workspace,
  { call, tool, args }: Governed,
  { verdict, decisionId }: Asking,
  position: number,
) {
  const { name, title, host, writes, priceUsd } = tool
  const { reason, rule, review = Review.parse({}) } = verdict
  const { toolkit } = await snapshotOf(workspace)
  const pin = toolkit?.pins.find(({ entryId }) => entryId === tool.entryId)
  const toolCall = { name, title, host, arguments: args, writes, priceUsd, reason, rule }
  const question = {
    ...review,
    asks: 'approval' as const,
    title: excerptOf(`Use ${pin?.server ?? 'a tool'}: ${title}`),
    mayEdit: false,
    maySendBack: false,
  }
  const text = showToolCall(toolCall)
  const errand = { to: 'person' as const, question, text, toolCall: { ...toolCall, decisionId } }
  return beginChild(workspace, { callId: call.id, position, errand })
}
