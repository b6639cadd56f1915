import { announce, type Change, transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, requireRight } from '../../kernel/index.ts'
import { requireTrigger } from './access.ts'
import type { TriggerDeps } from './deps.ts'
import { subjectOf } from './revise.ts'
import { dropTrigger, triggerFolder } from './store.ts'

/** Its runs stay. Its history, which holds no task or payload, is left to expire. */
export async function deleteTrigger(deps: TriggerDeps, actor: Actor, id: string) {
  requireRight(actor, 'build')

  const deleted = await untilUncontended(async () => {
    const trigger = await requireTrigger(deps.table, actor, id)
    const event: Change = { type: 'trigger.deleted', subject: subjectOf(trigger) }
    const isDeleted = await transact(
      ...dropTrigger(deps.table, trigger),
      announce(deps, actor.tenantId, actor, event),
    )
    return isDeleted ? trigger : undefined
  })
  await deps.blobs.deleteFolder(actor.tenantId, triggerFolder(deleted))
  return { id }
}
