import type { MainTable } from '../../aws/index.ts'
import type { Clock, TenantId } from '../../kernel/index.ts'
import { readAccount } from '../budgets/account-store.ts'
import { tenantBudgetId } from '../budgets/schema.ts'
import { todayIn } from '../calendar/days.ts'
import { monthOfDay } from '../calendar/periods.ts'
import type { Terms } from '../terms/read-terms.ts'

/** The figure that the operator's cap is held against. It checks no right. */
export async function readMonthSpend(
  deps: { table: MainTable; clock: Clock },
  tenantId: TenantId,
  { calendar }: Terms,
) {
  const month = monthOfDay(todayIn(calendar, deps.clock.now()))
  const ref = { budgetId: tenantBudgetId, period: month }
  const { spent } = await readAccount(deps.table, tenantId, ref)
  return { month, spent }
}
