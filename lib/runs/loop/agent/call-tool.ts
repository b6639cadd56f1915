import { limits, parseInput, RetinueError } from '../../../kernel/index.ts'
import type { ToolCall } from '../../../models/index.ts'
import { SkillInput } from '../../../skills/index.ts'
import { clip } from '../../clip.ts'
import { screenResult } from '../../content/screen-result.ts'
import { taskOf } from '../../records/task.ts'
import { answerCall } from '../children/answer-call.ts'
import { beginChild, isRefusal } from '../children/begin-child.ts'
import { clearedSnapshotOf } from '../cleared-snapshot.ts'
import type { Workspace } from '../workspace.ts'
import { acceptStandingOffer } from './accept-offer.ts'
import { attachmentsOf, withNamedAttachments, withReferences } from './attachments.ts'
import { withMessage } from './message-mark.ts'
import { refuseRepetition } from './repetition.ts'
import { shareOfContext } from './share-of-context.ts'
import { toolsOf } from './tools.ts'

async function findTool(workspace: Workspace, call: ToolCall, position: number) {
  if (position >= limits.toolCallsPerReply) {
    throw new RetinueError('too_large', `Make ${limits.toolCallsPerReply} calls at most at a time.`)
  }
  const tools = toolsOf(await clearedSnapshotOf(workspace))
  const tool = tools.find(({ name }) => name === call.name)
  if (tool) return tool

  const offered = tools.map(({ name }) => name).join(', ') || 'none'
  throw new RetinueError('not_found', `There is no tool ${call.name}. You have: ${offered}.`)
}

/** A tool answers at once or is a child run. A call that cannot be made is answered with why. */
export async function callTool(workspace: Workspace, call: ToolCall, position: number) {
  const { journal } = workspace
  if (position === 0) refuseRepetition(journal.steps)

  try {
    const tool = await findTool(workspace, call, position)
    const args = parseInput(SkillInput, call.input ?? {})
    if ('answer' in tool) {
      const roomBytes = await shareOfContext(workspace)
      const text = await screenResult(
        workspace,
        call.id,
        await tool.answer(workspace, args, roomBytes),
      )
      return answerCall(journal, call.id, clip(text, roomBytes))
    }
    const { edge, parameters = [], errandFor } = tool
    if (edge?.isOffer && (await acceptStandingOffer(workspace, edge.agentId))) {
      const text = `${edge.name} has started on the task as you offered it. Its result will arrive in this conversation later.`
      return answerCall(journal, call.id, text)
    }
    const attachments = attachmentsOf(workspace)
    const referring = withReferences(attachments, parameters, args)
    const asked = errandFor(withMessage(taskOf(journal.steps), parameters, referring))
    const errand = withNamedAttachments(attachments, asked)
    await beginChild(workspace, { callId: call.id, position, errand, edge })
  } catch (error) {
    if (!isRefusal(error)) throw error
    answerCall(journal, call.id, `${error.code}: ${error.message}`, error.code)
  } finally {
    // The next step may come long after this one, and needs a clearance of its own.
    workspace.clearance = undefined
  }
}
