import { showOutput } from '../../skills/index.ts'
import { pauseSignal } from '../records/run.ts'
import { askModel } from './agent/ask-model.ts'
import { callTool } from './agent/call-tool.ts'
import { conclude } from './agent/conclude.ts'
import { sendErrand } from './children/begin-child.ts'
import { collectChild } from './children/collect-child.ts'
import { launchChildren } from './children/launch-children.ts'
import { passOnPause } from './children/pass-on-pause.ts'
import { reopenChild } from './children/reopen-child.ts'
import { openIdleRun, settleIdleRun } from './idle.ts'
import { emitWholeText } from './message-events.ts'
import type { Action } from './moves/move.ts'
import { addNotices } from './notices.ts'
import { recordFailure, recordSuccess } from './outcomes.ts'
import { unstall } from './stall.ts'
import type { Workspace } from './workspace.ts'

export async function perform(workspace: Workspace, action: Action): Promise<void> {
  const { journal } = workspace
  switch (action.kind) {
    case 'ask':
      return askModel(workspace)
    case 'conclude':
      return conclude(workspace)
    case 'call':
      return callTool(workspace, action.call, action.position)
    case 'send':
      return sendErrand(workspace, action.key, action.errand, action.label)
    case 'launch':
      return launchChildren(workspace, action.calls)
    case 'collect':
      return collectChild(workspace, action.call)
    case 'reopen':
      return reopenChild(workspace, action.call)
    case 'open':
      return openIdleRun(workspace)
    case 'settle':
      return settleIdleRun(workspace)
    case 'pause':
      journal.add({ type: 'paused' })
      // Before any child hears of it: a run that has forgotten its pause would resume none.
      return journal.save()
    case 'resume':
      await passOnPause(workspace, { remove: pauseSignal })
      return journal.add({ type: 'resumed' })
    case 'unstall':
      return unstall(workspace)
    case 'succeed':
      if (journal.run.turn) emitWholeText(journal, showOutput(action.output))
      if (action.notice) addNotices(journal, [action.notice])
      return recordSuccess(journal, action.output, action.truncated)
    case 'fail':
      return recordFailure(workspace, action)
  }
}
