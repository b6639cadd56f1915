import type { MainTable } from '../../aws/index.ts'
import type { BudgetRefusal, Clock, TenantId } from '../../kernel/index.ts'
import { parseUsd } from '../amount.ts'
import { todayIn } from '../calendar/days.ts'
import { readTerms, type Terms } from '../terms/read-terms.ts'
import { readAccount } from './account-store.ts'
import { boundsOf } from './accounts-for.ts'
import { accountOn } from './covers.ts'

/**
 * Whether what refused a call would now let it through: it has reset, or was raised, credited,
 * overridden or deleted. Holds are not counted, since they mostly come back. Two reads at most.
 */
export async function hasRoomFor(
  deps: { table: MainTable; clock: Clock },
  tenantId: TenantId,
  refusal: Pick<BudgetRefusal, 'source' | 'id' | 'scope' | 'memberId' | 'neededUsd'>,
  knownTerms?: Terms,
): Promise<boolean> {
  // Such a cap is kept on its run, and changes only with a retry.
  if (refusal.source === 'run_cap' && refusal.scope === 'run') return false

  const terms = knownTerms ?? (await readTerms(deps, tenantId))
  const budget = terms.list.budgets.find(({ id }) => id === refusal.id)
  if (!budget) return true

  const ref = accountOn(budget, todayIn(terms.calendar, deps.clock.now()), refusal.memberId)
  const { limit } = boundsOf(terms, budget, ref)
  if (limit === null) return true
  const { spent } = await readAccount(deps.table, tenantId, ref)
  return limit - spent >= parseUsd(refusal.neededUsd)
}
