import { awaitedChildren, isIdle } from '../../records/calls.ts'
import type { SignalChange } from '../../records/signal-store.ts'
import { signalRun } from '../../signals.ts'
import type { Workspace } from '../workspace.ts'

/** Safe to repeat. A request stays open and a wait goes on, as neither does any work. */
export async function passOnPause(
  { deps, journal }: Workspace,
  change: SignalChange,
): Promise<void> {
  const { tenantId } = journal.run
  const working = awaitedChildren(journal.steps).filter((child) => !isIdle(child))
  await Promise.all(working.map(({ runId: id }) => signalRun(deps, { tenantId, id }, change)))
}
