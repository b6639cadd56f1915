import type { MainTable } from '../../aws/index.ts'
import { type Actor, limits, requireRight } from '../../kernel/index.ts'
import type { BudgetWaits } from './schema.ts'
import { eachStalledRun } from './store.ts'

/** How many runs wait for each budget, with nothing of their work. */
export async function countBudgetWaits(
  { table }: { table: MainTable },
  actor: Actor,
): Promise<BudgetWaits> {
  requireRight(actor, 'finance')
  const counts = new Map<string, number>()
  let seen = 0
  for await (const { budget } of eachStalledRun(table, actor.tenantId)) {
    if (++seen > limits.waitingRunsCounted) break
    counts.set(budget.id, (counts.get(budget.id) ?? 0) + 1)
  }
  const budgets = [...counts].map(([budgetId, runs]) => ({ budgetId, runs }))
  return { budgets, hasMore: seen > limits.waitingRunsCounted }
}
