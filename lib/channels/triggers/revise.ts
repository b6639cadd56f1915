import { announce, type Change, transact, untilUncontended } from '../../aws/index.ts'
import type { TenantActor } from '../../kernel/index.ts'
import { requireTrigger } from './access.ts'
import type { TriggerDeps } from './deps.ts'
import { changeTrigger, type StoredTrigger } from './store.ts'

type Revision = {
  changes: Partial<StoredTrigger>
  event: Omit<Change, 'subject'>
}

export const subjectOf = ({ id, name }: StoredTrigger) => ({ kind: 'trigger', id, name })

/** Every change that a person makes goes through here. With no revision, nothing is written. */
export function revise(
  deps: TriggerDeps,
  actor: TenantActor,
  id: string,
  decide: (trigger: StoredTrigger) => Promise<Revision | undefined>,
): Promise<StoredTrigger> {
  return untilUncontended(async () => {
    const trigger = await requireTrigger(deps.table, actor, id)
    const decided = await decide(trigger)
    if (!decided) return trigger

    const revised = { ...trigger, ...decided.changes, revision: trigger.revision + 1 }
    const saved = await transact(
      changeTrigger(deps.table, trigger, revised),
      announce(deps, actor.tenantId, actor, { ...decided.event, subject: subjectOf(revised) }),
    )
    return saved ? revised : undefined
  })
}
