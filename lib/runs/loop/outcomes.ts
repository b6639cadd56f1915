import type { Journal } from './journal.ts'
import { endMessage } from './message-events.ts'
import type { Failing } from './moves/move.ts'
import type { Workspace } from './workspace.ts'

export function recordSuccess(journal: Journal, output: unknown, truncated = false): void {
  journal.add({ type: 'outcome', outcome: { status: 'succeeded', output, truncated } })
}

export function recordFailure(
  { journal, streamedText: partialText }: Workspace,
  { code, detail, causes }: Omit<Failing, 'kind'>,
): void {
  const status = code === 'cancelled' ? 'cancelled' : 'failed'
  endMessage(journal)
  journal.note({ errorCode: code })
  journal.add({
    type: 'outcome',
    outcome: { status, error: { code, detail }, partialText },
    causes,
  })
}
