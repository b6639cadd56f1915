import pMap from 'p-map'
import { listDue, type MainTable } from '../../../aws/index.ts'
import type { Actor, Clock, Log } from '../../../kernel/index.ts'
import { requireRight } from '../../../kernel/index.ts'
import { advanceCount } from './advance-count.ts'
import type { CountRef } from './store.ts'

type Deps = { table: MainTable; clock: Clock }

const pollMs = 500

/** Sees a new budget's count through, or leaves the rest to the sweep when the time is up. */
export async function finishCount(deps: Deps, actor: Actor, budgetId: string, untilMs: number) {
  requireRight(actor, 'finance')
  while (deps.clock.now() < untilMs) {
    const progress = await advanceCount(deps, { tenantId: actor.tenantId, budgetId })
    if (progress === 'done') return
    if (progress === 'wait') await deps.clock.sleep(pollMs)
  }
}

/** Goes on with every tenant's counts that were cut short. Each gets a step before any gets two. */
export async function resumeCounts(deps: Deps & { log: Log }, untilMs: number): Promise<void> {
  let unfinished: CountRef[] = []
  for await (const { tenantId, dueId } of listDue(deps.table, 'count', deps.clock.now())) {
    unfinished.push({ tenantId, budgetId: dueId })
  }

  async function advance(ref: CountRef) {
    try {
      return deps.clock.now() < untilMs && (await advanceCount(deps, ref)) === 'more' ? [ref] : []
    } catch (error) {
      deps.log.error("A budget's count could not go on.", error, ref)
      return []
    }
  }
  while (unfinished.length > 0) {
    unfinished = (await pMap(unfinished, advance, { concurrency: 4 })).flat()
  }
}
