import { type ErrorCode, limits, RetinueError } from '../../kernel/index.ts'
import type { Progress } from '../progress.ts'
import { stepsOf } from '../records/step.ts'
import { LeaseLost } from './journal.ts'
import { discardInterruptedMessages, endMessage } from './message-events.ts'
import type { Workspace } from './workspace.ts'

const mostFruitlessLeases = 8
const passingCodes: ErrorCode[] = ['model_throttled', 'budget_held']

export const keepsFailing = ({ journal }: Workspace) =>
  journal.run.fruitlessLeases > mostFruitlessLeases

/** A person is told at once, and can retry. Work that nobody watches waits for better times. */
function mayPostpone({ journal: { run, steps }, inline }: Workspace, code: ErrorCode) {
  if (inline || run.turn || !passingCodes.includes(code)) return false
  return stepsOf(steps, 'postponed').length < limits.postponementsPerRun
}

/** A failure with a code ends the run or postpones it. Any other is a fault, and is thrown on. */
export function recordFailure(workspace: Workspace, error: unknown): void {
  if (!(error instanceof RetinueError) || error.code === 'busy') throw error
  const { journal } = workspace
  const { code, message: detail } = error

  if (mayPostpone(workspace, code)) {
    journal.add({ type: 'postponed', code })
    workspace.postponed = true
    return
  }
  const status = code === 'cancelled' ? 'cancelled' : 'failed'
  endMessage(journal)
  journal.add({
    type: 'outcome',
    outcome: { status, error: { code, detail }, partialText: workspace.streamedText },
  })
}

/** Saves what it can and frees the lease, so that the next attempt need not wait for it to lapse. */
export async function recoverFromFault(workspace: Workspace, fault: unknown): Promise<Progress> {
  const { deps, journal } = workspace
  if (journal.run.turn) discardInterruptedMessages(journal)
  if (fault instanceof LeaseLost) return { next: 'exit' }

  const { tenantId, id: runId } = journal.run
  deps.log.error('A run was interrupted.', fault, { tenantId, runId })
  // It cannot even record its failure. The sweeper will try again, at a slower pace.
  if (keepsFailing(workspace)) return { next: 'exit' }

  await journal.tryToCommit({ status: 'queued' }).catch(() => false)
  return { next: 'retry' }
}
