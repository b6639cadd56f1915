import pMap from 'p-map'
import { listDue } from '../../../aws/index.ts'
import { hasCode } from '../../../kernel/index.ts'
import type { RunDeps } from '../../../runs/index.ts'
import { fire } from '../firings/fire.ts'
import { findTrigger, type TriggerRef } from '../store.ts'

const firingsAtOnce = 10

async function fireIfDue(deps: RunDeps, ref: TriggerRef) {
  const trigger = await findTrigger(deps.table, ref)
  if (trigger?.nextAt === undefined || trigger.nextAt > deps.clock.now()) return
  // If another writer gets in first and the trigger is still due, the next sweep finds it.
  await fire(deps, trigger, { by: 'schedule', scheduledFor: trigger.nextAt })
}

/** A schedule fires once however many of its times have passed. Sweeps may overlap. */
export async function fireDueSchedules(deps: RunDeps): Promise<void> {
  await pMap(
    listDue(deps.table, 'trigger', deps.clock.now()),
    ({ tenantId, dueId }) =>
      fireIfDue(deps, { tenantId, id: dueId }).catch((error: unknown) => {
        if (hasCode(error, 'rate_limited')) return
        deps.log.error('A schedule could not fire.', error, { tenantId, triggerId: dueId })
      }),
    { concurrency: firingsAtOnce },
  )
}
