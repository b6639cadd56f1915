import type { MainTable } from '../../aws/index.ts'
import { type Actor, type Clock, requireRight } from '../../kernel/index.ts'
import { formatUsd } from '../amount.ts'
import { todayIn } from '../calendar/days.ts'
import { readTerms } from '../terms/read-terms.ts'
import { expectedSpendOf } from './forecast-budgets.ts'
import type { BudgetOutlook } from './schema.ts'

export async function getBudgetOutlook(
  deps: { table: MainTable; clock: Clock },
  actor: Actor,
): Promise<BudgetOutlook> {
  requireRight(actor, 'finance')
  const { list, calendar } = await readTerms(deps, actor.tenantId)
  const today = todayIn(calendar, deps.clock.now())
  const expected = await expectedSpendOf(deps, actor.tenantId, list.budgets, today)
  const budgets = [...expected].map(([budgetId, amount]) => ({
    budgetId,
    expectedUsd: formatUsd(amount),
  }))
  return { budgets }
}
