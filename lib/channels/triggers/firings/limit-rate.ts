import { countInWindow } from '../../../aws/index.ts'
import { limits, RetinueError } from '../../../kernel/index.ts'
import type { RunDeps } from '../../../runs/index.ts'
import type { TriggerRef } from '../store.ts'
import { triggerPartition } from './store.ts'

/** Counts a firing in this minute of the clock, and refuses one too many. */
export async function limitRate(deps: RunDeps, trigger: TriggerRef): Promise<void> {
  const most = limits.firingsPerMinute
  const partition = `${triggerPartition(trigger)}#RATE`
  const refusal = await countInWindow(deps, { partition, windowSeconds: 60, most })
  if (!refusal) return
  const detail = `A trigger fires ${most} times a minute at most. Try in ${refusal.retryAfterSeconds} s.`
  throw new RetinueError('rate_limited', detail, refusal)
}
