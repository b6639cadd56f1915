import { announce, type MainTable, transact, untilUncontended } from '../../aws/index.ts'
import {
  type Actor,
  type Clock,
  RetinueError,
  requireRight,
  toTimestamp,
} from '../../kernel/index.ts'
import { formatUsd, parseUsd } from '../amount.ts'
import { addDays, startOfDay, todayIn } from '../calendar/days.ts'
import { periodOf } from '../calendar/periods.ts'
import type { BudgetView, SetBudgetInput } from '../schema.ts'
import { readTerms } from '../terms/read-terms.ts'
import { readAccount } from './account-store.ts'
import { budgetList, tenantBudgetId } from './store.ts'

type Deps = { table: MainTable; clock: Clock }

export async function getTenantBudget(deps: Deps, actor: Actor): Promise<BudgetView> {
  requireRight(actor, 'finance')

  const { list, calendar } = await readTerms(deps, actor.tenantId)
  const month = periodOf('month', todayIn(calendar, deps.clock.now()))
  const ref = { budgetId: tenantBudgetId, period: month.key }
  const { spent, committed } = await readAccount(deps.table, actor.tenantId, ref)
  const limit = list.budgets.find(({ id }) => id === tenantBudgetId)?.limit ?? null
  return {
    limitUsd: limit === null ? null : formatUsd(limit),
    spentUsd: formatUsd(spent),
    heldUsd: formatUsd(committed - spent),
    period: 'month',
    resetsAt: toTimestamp(startOfDay(calendar, addDays(month.to, 1))),
    revision: list.revision,
  }
}

/** The limit counts what was already spent this month. */
export async function setTenantBudget(deps: Deps, actor: Actor, input: SetBudgetInput) {
  requireRight(actor, 'finance')
  const limit = input.limitUsd === null ? null : parseUsd(input.limitUsd)

  await untilUncontended(async () => {
    const { list } = await readTerms(deps, actor.tenantId)
    if (input.revision !== undefined && input.revision !== list.revision) {
      throw new RetinueError('stale_revision', 'Someone else changed the budget. Reload it first.')
    }
    const budgets = list.budgets.map((budget) =>
      budget.id === tenantBudgetId ? { ...budget, limit } : budget,
    )
    const saved = await transact(
      budgetList.replace(deps.table, actor.tenantId, { ...list, budgets }),
      announce(deps, actor.tenantId, actor, {
        type: 'budget.changed',
        subject: { kind: 'budget', id: tenantBudgetId, name: 'Monthly budget' },
        details: { limitUsd: limit === null ? null : formatUsd(limit) },
      }),
    )
    return saved || undefined
  })
  return getTenantBudget(deps, actor)
}
