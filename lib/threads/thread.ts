import * as z from 'zod'
import { newId, RetinueError, type TenantActor, toTimestamp } from '../kernel/index.ts'
import { ThreadView } from './schema.ts'

export const Thread = ThreadView.extend({
  ownerId: z.string(),
  updatedAt: z.number(),
  lastTurn: z.int(),
  /** Spans of turns, first and last, that an edit or a retry has replaced. */
  replaced: z.array(z.tuple([z.int(), z.int()])),
})
export type Thread = z.infer<typeof Thread>

const agentMark = '_agt_'

/** A thread's id ends with its agent's, so a turn can read the two side by side. */
export const newThreadId = (agentId: string, nowMs: number) => `${newId('thr', nowMs)}_${agentId}`

export const agentIdOfThread = (threadId: string) => threadId.slice(threadId.indexOf(agentMark) + 1)

export const isReplaced = ({ replaced }: Thread, turn: number) =>
  replaced.some(([first, last]) => first <= turn && turn <= last)

export const viewThread = (thread: Thread): ThreadView => ({
  ...thread,
  updatedAt: toTimestamp(thread.updatedAt),
})

/** Someone else's thread answers as one that never existed, whatever the caller's role. */
export function requireOwn<Found extends { thread: Thread }>(
  actor: TenantActor,
  threadId: string,
  found: Found | undefined,
): Found {
  if (found?.thread.ownerId === actor.id) return found
  throw new RetinueError('not_found', `There is no thread ${threadId}.`)
}
