import { type Actor, requireRight } from '../../kernel/index.ts'
import { requireOwner } from './access.ts'
import { checkTask, requireFirstTime } from './check-trigger.ts'
import type { TriggerDeps } from './deps.ts'
import { revise } from './revise.ts'
import { loadTask } from './store.ts'
import { viewTrigger } from './view-triggers.ts'

/** An admin may stop anyone's trigger. A run that it has started goes on. */
export async function pauseTrigger(deps: TriggerDeps, actor: Actor, id: string) {
  requireRight(actor, 'build')
  const revised = await revise(deps, actor, id, async ({ paused }) => {
    if (paused) return undefined
    return { changes: { paused: true, nextAt: undefined }, event: { type: 'trigger.paused' } }
  })
  return viewTrigger(deps, actor, revised)
}

/** The times that passed during the pause are not made up for. */
export async function resumeTrigger(deps: TriggerDeps, actor: Actor, id: string) {
  requireRight(actor, 'build')
  const revised = await revise(deps, actor, id, async (trigger) => {
    requireOwner(actor, trigger)
    if (!trigger.paused) return undefined

    await checkTask(deps, actor, { ...trigger, ...(await loadTask(deps.blobs, trigger)) })
    const nextAt = requireFirstTime(trigger.source, deps.clock.now())
    return { changes: { paused: false, nextAt }, event: { type: 'trigger.resumed' } }
  })
  return viewTrigger(deps, actor, revised)
}
