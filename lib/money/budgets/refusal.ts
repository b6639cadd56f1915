import type { MainTable } from '../../aws/index.ts'
import {
  type BudgetRefusal,
  RetinueError,
  type TenantId,
  timestampOrNull,
} from '../../kernel/index.ts'
import { formatUsd } from '../amount.ts'
import { addDays, type Calendar } from '../calendar/days.ts'
import { lifetime, periodOf, resetOf } from '../calendar/periods.ts'
import { capitalised, showUsd } from '../words.ts'
import type { BoundedAccount } from './accounts-for.ts'
import { describeBudget, nameOfBudget, readNames } from './names.ts'

type Shortfall = { tenantId: TenantId; calendar: Calendar; today: string; needed: bigint }

export function sourceOf({ budget, isOperatorsLimit }: BoundedAccount): BudgetRefusal['source'] {
  if (!budget || budget.scope.kind === 'each_run') return 'run_cap'
  return isOperatorsLimit ? 'operator_cap' : 'budget'
}

/** Of several limits that are spent, the one to name: the hardest to lift, then the last to reset. */
export function hardestOf(spent: BoundedAccount[], today: string) {
  const sources = ['run_cap', 'operator_cap', 'budget']
  const rankOf = (account: BoundedAccount) => sources.indexOf(sourceOf(account))
  const endOf = ({ budget }: BoundedAccount) => periodOf(budget?.period ?? 'lifetime', today).to
  return spent.toSorted((a, b) => rankOf(a) - rankOf(b) || endOf(b).localeCompare(endOf(a)))[0]
}

function explain({ source, scope, name, period, limitUsd }: BudgetRefusal, resetDay?: string) {
  const limit = showUsd(limitUsd)
  if (source === 'run_cap') {
    const subject = scope === 'each_run' ? 'In your organisation a run' : 'This work'
    return `${subject} may cost ${limit} at most, and too little of that is left to go on.`
  }
  const reset = resetDay ? `It resets on ${resetDay}` : 'It does not reset'
  if (source === 'operator_cap') {
    return `The operator caps your organisation at ${limit} a month, and too little of that is left for this. ${reset}; only the operator can raise it.`
  }
  const budget = describeBudget({ scope: { kind: scope, id: null }, period }, name)
  return `${capitalised(budget)} has too little left for this. Its limit is ${limit}. ${reset}; someone in finance or an admin can raise it.`
}

export async function budgetExceeded(
  deps: { table: MainTable },
  account: BoundedAccount,
  { tenantId, calendar, today, needed }: Shortfall,
): Promise<RetinueError> {
  const { ref, budget, limit } = account
  const period = budget ? periodOf(budget.period, today) : lifetime
  const resetsAtMs = resetOf(calendar, period)
  const refusal: BudgetRefusal = {
    source: sourceOf(account),
    id: ref.budgetId,
    scope: budget?.scope.kind ?? 'run',
    ...(ref.memberId && { memberId: ref.memberId }),
    name: budget ? nameOfBudget(budget, await readNames(deps, tenantId, [budget])) : 'This run',
    period: budget?.period ?? 'lifetime',
    limitUsd: formatUsd(limit ?? 0n),
    neededUsd: formatUsd(needed),
    resetsAt: timestampOrNull(resetsAtMs),
  }
  const resetDay = resetsAtMs === undefined ? undefined : addDays(period.to, 1)
  return new RetinueError('budget_exceeded', explain(refusal, resetDay), { budget: refusal })
}
