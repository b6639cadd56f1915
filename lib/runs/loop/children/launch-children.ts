import type { Execution } from '../../../aws/index.ts'
import type { TenantId } from '../../../kernel/index.ts'
import type { Activity } from '../../../threads/index.ts'
import { callsOf, type OpenCall, openCallsOf } from '../../records/calls.ts'
import { leaseMs } from '../../records/run.ts'
import { cancelChildren } from '../../signals.ts'
import { type Journal, LeaseLost } from '../journal.ts'
import { keepAlive } from '../keep-alive.ts'
import type { Workspace } from '../workspace.ts'
import { emitPartProgress } from './part-progress.ts'

const firstExecutionOf = (tenantId: TenantId, runId: string) => ({ tenantId, runId, generation: 1 })

/**
 * The answer of the task that launched them may have been lost, so its repeat names them again.
 * Later than a lease lasts, they are overdue and the sweeper's to start.
 */
export function justLaunched({ run, steps }: Journal, nowMs: number): Execution[] {
  const last = steps.at(-1)
  if (last?.type !== 'launch' || nowMs - last.at > leaseMs) return []
  return openCallsOf(callsOf(steps))
    .filter(({ id }) => last.callIds.includes(id))
    .map(({ child }) => firstExecutionOf(run.tenantId, child.runId))
}

/** An execution starts the children when it parks. A request runs the quick ones itself. */
export async function launchChildren(workspace: Workspace, calls: OpenCall[]): Promise<void> {
  const { deps, journal, runInline } = workspace
  const { tenantId, kind } = journal.run
  const children = calls.map(({ child }) => child)
  const executionFor = ({ runId }: Activity) => firstExecutionOf(tenantId, runId)
  journal.add({ type: 'launch', callIds: calls.map(({ id }) => id) })
  emitPartProgress(journal)
  if (!runInline) {
    workspace.childrenToStart.push(...children.map(executionFor))
    return
  }

  // A flow's branches must each go on as soon as they can, so it does not sit out an agent's work.
  const isQuick = (child: Activity) =>
    child.kind === 'skill' || (child.kind === 'immediate' && kind === 'agent')
  const start = (child: Activity) =>
    (isQuick(child) ? runInline : deps.workflows.start)(executionFor(child))
  const stopChildren = () =>
    cancelChildren(deps, tenantId, children).catch((error: unknown) => {
      deps.log.error('Children were not stopped.', error, { runId: journal.run.id })
    })

  await journal.save()
  await keepAlive(deps, journal, (signal) => {
    // Losing the lease is no reason to stop them: whoever has it now will want their results.
    signal.addEventListener('abort', () => signal.reason instanceof LeaseLost || stopChildren())
    return Promise.all(children.map(start))
  })
  await journal.refreshSignals()
}
