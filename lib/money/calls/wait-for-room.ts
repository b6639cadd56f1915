import type { MainTable } from '../../aws/index.ts'
import { backoffMs, type Clock, RetinueError, type TenantId } from '../../kernel/index.ts'
import { readAccount } from '../budgets/account-store.ts'
import { accountsFor, type BoundedAccount, type Cap } from '../budgets/accounts-for.ts'
import { budgetExceeded, sourceOf } from '../budgets/refusal.ts'
import { todayIn } from '../calendar/days.ts'
import type { Owners } from '../owners.ts'
import { readTerms } from '../terms/read-terms.ts'

type Deps = { table: MainTable; clock: Clock }

export type Need = {
  tenantId: TenantId
  owners: Owners
  worstCase: bigint
  /** With less than this the call is not worth making. */
  floor: bigint
  /** Work that can wait is cut to fit only its own caps. Any shared limit must have room for all. */
  canWait?: boolean
  caps?: Cap[]
  signal?: AbortSignal
}

/** How much of the worst case is not yet spent, and how much is neither spent nor held. */
async function measureRoom(deps: Deps, need: Need) {
  const { tenantId, worstCase, floor, canWait, caps, owners } = need
  const terms = await readTerms(deps, tenantId)
  const today = todayIn(terms.calendar, deps.clock.now())
  let unspent = worstCase
  let free = worstCase
  let withinCaps = worstCase
  let tightest: BoundedAccount | undefined
  let tightestCap: BoundedAccount | undefined
  for (const limited of accountsFor(terms, { owners, caps }, today)) {
    const { ref, limit } = limited
    if (limit === null) continue
    const { spent, committed } = await readAccount(deps.table, tenantId, ref)
    if (limit - spent < unspent) [unspent, tightest] = [limit - spent, limited]
    if (sourceOf(limited) === 'run_cap' && limit - spent < withinCaps) {
      withinCaps = limit - spent
      tightestCap = limited
    }
    if (limit - committed < free) free = limit - committed
  }
  if (withinCaps < floor) tightest = tightestCap
  const needed = canWait && withinCaps > floor ? withinCaps : floor
  return { unspent, free, needed, tightest, today, calendar: terms.calendar }
}

/**
 * The amount to try next after a refused hold. Other calls' holds mostly come back, so it waits
 * for them rather than shorten an answer that the budget could pay for.
 */
export async function waitForRoom(deps: Deps, need: Need, giveUpAtMs: number): Promise<bigint> {
  for (let attempt = 0; ; attempt++) {
    if (need.signal?.aborted) throw new RetinueError('cancelled', 'The call was stopped.')

    const { unspent, free, needed, tightest, today, calendar } = await measureRoom(deps, need)
    const now = deps.clock.now()
    if (tightest && unspent < needed) {
      throw await budgetExceeded(deps, tightest, {
        tenantId: need.tenantId,
        calendar,
        today,
        needed,
      })
    }
    if (free === unspent) return unspent
    if (now >= giveUpAtMs) {
      if (free >= needed) return free
      const detail = 'What is left of the budget is held by other work. Try again shortly.'
      throw new RetinueError('budget_held', detail, { retryAfterSeconds: 10 })
    }
    await deps.clock.sleep(backoffMs(attempt, { firstMs: 30, mostMs: 500 }))
  }
}
