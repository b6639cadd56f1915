import type { MainTable } from '../../aws/index.ts'
import { backoffMs, type Clock, RetinueError, type TenantId } from '../../kernel/index.ts'
import { formatUsd } from '../amount.ts'
import { readAccount } from '../budgets/account-store.ts'
import { accountsFor, type Cap, type LimitedAccount } from '../budgets/accounts-for.ts'
import { readBudgets } from '../budgets/store.ts'
import { dayOf, startOfNextMonth } from '../calendar.ts'

type Deps = { table: MainTable; clock: Clock }

export type Need = {
  tenantId: TenantId
  worstCase: bigint
  /** With less than this the call is not worth making. */
  floor: bigint
  caps?: Cap[]
  signal?: AbortSignal
}

/** How much of the worst case is not yet spent, and how much is neither spent nor held. */
async function measureRoom(deps: Deps, { tenantId, worstCase, caps = [] }: Need) {
  const list = await readBudgets(deps, tenantId)
  let unspent = worstCase
  let free = worstCase
  let tightest: LimitedAccount | undefined
  for (const limited of accountsFor(list, caps, deps.clock.now())) {
    const { ref, limit } = limited
    if (limit === null) continue
    const { spent, committed } = await readAccount(deps.table, tenantId, ref)
    if (limit - spent < unspent) [unspent, tightest] = [limit - spent, limited]
    if (limit - committed < free) free = limit - committed
  }
  return { unspent, free, tightest }
}

const capSpent = (limit: bigint) =>
  new RetinueError(
    'budget_exceeded',
    `This work may cost $${formatUsd(limit)} at most, and too little of that is left to go on.`,
  )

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

    const { unspent, free, tightest } = await measureRoom(deps, need)
    const now = deps.clock.now()
    if (unspent < need.floor) {
      throw tightest?.isCap ? capSpent(tightest.limit ?? 0n) : budgetExceeded(now)
    }
    if (free === unspent) return unspent
    if (now >= giveUpAtMs) {
      if (free >= need.floor) return free
      const detail = 'What is left of the budget is held by other work. Try again shortly.'
      throw new RetinueError('budget_held', detail, { retryAfterSeconds: 10 })
    }
    await deps.clock.sleep(backoffMs(attempt, { firstMs: 30, mostMs: 500 }))
  }
}
