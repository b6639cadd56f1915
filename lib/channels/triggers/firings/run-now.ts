import { untilUncontended } from '../../../aws/index.ts'
import { type Actor, invalidInput, requireRight } from '../../../kernel/index.ts'
import { requireOwner, requireTrigger } from '../access.ts'
import type { TriggerDeps } from '../deps.ts'
import type { Firing, RunNowInput } from '../schema.ts'
import { fire } from './fire.ts'
import { limitRate } from './limit-rate.ts'
import { findMarkedFiring } from './store.ts'
import { viewerOf } from './view-firings.ts'

/** Fires it by hand, paused or not. A schedule keeps its times, and still never overlaps. */
export async function runTriggerNow(
  deps: TriggerDeps,
  actor: Actor,
  id: string,
  { payload, idempotencyKey }: RunNowInput & { idempotencyKey?: string },
): Promise<Firing> {
  requireRight(actor, 'build')
  const onceKey = idempotencyKey && `hand:${actor.id}:${idempotencyKey}`

  const firing = await untilUncontended(async (attempt) => {
    const trigger = await requireTrigger(deps.table, actor, id)
    requireOwner(actor, trigger)
    if (payload && trigger.source.type !== 'webhook') {
      throw invalidInput([{ field: 'payload', message: 'Only a webhook takes a payload.' }])
    }

    const earlier = onceKey && (await findMarkedFiring(deps.table, trigger, onceKey))
    if (earlier) return earlier
    if (attempt === 0) await limitRate(deps, trigger)
    return fire(deps, trigger, { by: 'hand', payload, onceKey })
  })
  const view = await viewerOf(deps.table, actor, [firing])
  return view(firing)
}
