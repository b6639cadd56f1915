import { type Actor, RetinueError } from '../../kernel/index.ts'
import type { RunDeps } from '../deps.ts'
import { pauseSignal } from '../records/run.ts'
import type { SignalChange } from '../records/signal-store.ts'
import { signalRun } from '../signals.ts'
import { requireOwnJob } from './require-own-run.ts'

async function steer(deps: RunDeps, actor: Actor, runId: string, change: SignalChange) {
  const run = await signalRun(deps, await requireOwnJob(deps, actor, runId), change)
  if (!run) throw new RetinueError('wrong_status', 'This run has ended.')
  return { id: runId }
}

/** Calls in flight finish and are kept. Each run then tells its children, and waits at no cost. */
export const pauseRun = (deps: RunDeps, actor: Actor, runId: string) =>
  steer(deps, actor, runId, { add: pauseSignal })

export const resumeRun = (deps: RunDeps, actor: Actor, runId: string) =>
  steer(deps, actor, runId, { remove: pauseSignal })
