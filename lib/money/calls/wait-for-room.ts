import type { MainTable } from '../../aws/index.ts'
import { backoffMs, type Clock, RetinueError, type TenantId } from '../../kernel/index.ts'
import { readAccount } from '../budgets/account-store.ts'
import { readBudgets } from '../budgets/store.ts'
import { dayOf, monthOf, startOfNextMonth } from '../calendar.ts'

type Deps = { table: MainTable; clock: Clock }

export type Need = {
  tenantId: TenantId
  worstCase: bigint
  /** With less than this the call is not worth making. */
  floor: bigint
  signal?: AbortSignal
}

/** How much of the worst case is not yet spent, and how much is neither spent nor held. */
async function measureRoom(deps: Deps, { tenantId, worstCase }: Need) {
  const period = monthOf(deps.clock.now())
  let unspent = worstCase
  let free = worstCase
  for (const { id, limit } of (await readBudgets(deps, tenantId)).budgets) {
    if (limit === null) continue
    const account = await readAccount(deps.table, tenantId, { budgetId: id, period })
    if (limit - account.spent < unspent) unspent = limit - account.spent
    if (limit - account.committed < free) free = limit - account.committed
  }
  return { unspent, free }
}

function budgetExceeded(nowMs: number) {
  const resetDay = dayOf(startOfNextMonth(nowMs))
  return new RetinueError(
    'budget_exceeded',
    `Your organisation's monthly budget has too little left for this. It resets on ${resetDay}; someone in finance or an admin can raise it.`,
  )
}

/**
 * The amount to try next after a refused hold. Other calls' holds mostly come back, so it waits
 * for them rather than shorten an answer that the budget could pay for.
 */
export async function waitForRoom(deps: Deps, need: Need, giveUpAtMs: number): Promise<bigint> {
  for (let attempt = 0; ; attempt++) {
    if (need.signal?.aborted) throw new RetinueError('cancelled', 'The call was stopped.')

    const { unspent, free } = await measureRoom(deps, need)
    const now = deps.clock.now()
    if (unspent < need.floor) throw budgetExceeded(now)
    if (free === unspent) return unspent
    if (now >= giveUpAtMs) {
      if (free >= need.floor) return free
      const detail = 'What is left of the monthly budget is held by other work. Try again shortly.'
      throw new RetinueError('budget_held', detail, { retryAfterSeconds: 10 })
    }
    await deps.clock.sleep(backoffMs(attempt, { firstMs: 30, mostMs: 500 }))
  }
}
