import { hasCode, limits, RetinueError } from '../../kernel/index.ts'
import type { Block } from '../../models/index.ts'
import type { Owners } from '../../money/index.ts'
import { textOf } from '../../threads/index.ts'
import type { Snapshot } from '../records/snapshot.ts'
import { stepsOf } from '../records/step.ts'
import { contextExceeded, measureFit, spareBytes } from './context.ts'
import type { Journal } from './journal.ts'
import {
  type Delta,
  emitToolCall,
  emitWholeText,
  endMessage,
  messageWriter,
} from './message-events.ts'
import { payForCall } from './pay-for-call.ts'
import { buildPrompt, earlierTurns } from './prompt.ts'
import { isTooLongToRead, summariseOldestTurns } from './summarise.ts'
import { snapshotOf, type Workspace } from './workspace.ts'

function purposeOf({ run, steps }: Journal): Owners['purpose'] {
  if (run.kind === 'skill') return stepsOf(steps, 'repair').length > 0 ? 'repair' : 'skill'
  return run.turn ? 'chat' : 'task'
}

/** Only a thread has someone watching, and only text can be shown before it is checked. */
export const streamsLive = ({ run }: Journal, { skill }: Snapshot) =>
  run.turn !== undefined && (skill?.output.type ?? 'text') === 'text'

/** Some servers number every reply's calls from zero, or give all of them one id. */
function withDistinctCallIds(content: Block[], { steps }: Journal): Block[] {
  const earlier = stepsOf(steps, 'reply').flatMap((reply) => reply.content)
  const taken = new Set(earlier.flatMap((block) => (block.type === 'tool_call' ? block.id : [])))
  return content.map((block, index) => {
    if (block.type !== 'tool_call') return block
    const id = taken.has(block.id) ? `call_${steps.length}_${index}` : block.id
    taken.add(id)
    return { ...block, id }
  })
}

const toolCallCut = () =>
  new RetinueError(
    'model_error',
    'The model used up its output while handing work on. Send a shorter text, or run the skill yourself.',
  )

/** One model call, or one summary if the thread has to be shortened first. */
export async function askModel(workspace: Workspace): Promise<void> {
  const { deps, journal, conversation } = workspace
  if (stepsOf(journal.steps, 'reply').length >= limits.modelCallsPerRun) {
    const detail = `The run made ${limits.modelCallsPerRun} model calls without finishing. Give it a smaller task.`
    throw new RetinueError('step_limit', detail)
  }

  const snapshot = await snapshotOf(workspace)
  const { prompt, measure } = buildPrompt(snapshot, journal, conversation)
  const fit = measureFit(deps.models, snapshot.modelId, prompt, measure)
  const turns = earlierTurns(journal.run, conversation)
  const canShorten = () =>
    turns.length > 0 && !snapshot.skill && spareBytes(deps.models, snapshot, journal) > 0
  if (isTooLongToRead(turns) || ((!fit.fits || workspace.overflowed) && canShorten())) {
    return summariseOldestTurns(workspace, turns, fit.roomTokens)
  }
  if (!fit.fits) throw contextExceeded(fit)

  const live = streamsLive(journal, snapshot)
  const write = messageWriter(journal)
  const onDelta = (delta: Delta) => {
    if (delta.kind === 'text') workspace.streamedText = (workspace.streamedText ?? '') + delta.text
    write(delta)
  }

  try {
    const request = { prompt, measure, maxOutputTokens: fit.maxOutputTokens }
    const reply = await payForCall(workspace, purposeOf(journal), {
      ...request,
      onDelta: live ? onDelta : undefined,
    })
    if (reply.cutToolCall) throw toolCallCut()
    const content = withDistinctCallIds(reply.content, journal)
    workspace.streamedText = undefined
    endMessage(journal)
    if (!live && !snapshot.skill) emitWholeText(journal, textOf(reply))
    for (const block of content) if (block.type === 'tool_call') emitToolCall(journal, block)
    journal.add({ type: 'reply', content, stopReason: reply.stopReason, measure: reply.measure })
  } catch (error) {
    if (!hasCode(error, 'context_exceeded') || !canShorten()) throw error
    workspace.overflowed = true
  }
}
