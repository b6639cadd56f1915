import type { Conversation, Turn } from '../../../threads/index.ts'
import type { Run } from '../../records/run.ts'

// A message that a provider or a content policy refused would be refused again in every later turn.
export const wasRefused = ({ error, isUnjudged }: Turn) =>
  isUnjudged || error?.code === 'context_exceeded' || error?.code === 'content_filtered'

const wasTakenBack = ({ status, reply }: Turn) =>
  status === 'cancelled' && reply?.messages.length === 0 && reply.costUsd === '0'

/** The turns before the run's own that no summary covers. */
export function earlierTurns(run: Run, conversation: Conversation | undefined): Turn[] {
  const own = run.turn?.number ?? 0
  return (conversation?.turns ?? []).filter(
    (turn) => turn.number < own && !wasRefused(turn) && !wasTakenBack(turn),
  )
}
