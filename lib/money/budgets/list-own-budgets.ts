import type { MainTable } from '../../aws/index.ts'
import { type Actor, type Clock, hasRight, type Page, requireRight } from '../../kernel/index.ts'
import { formatUsd } from '../amount.ts'
import { todayIn } from '../calendar/days.ts'
import { readTerms } from '../terms/read-terms.ts'
import type { OwnBudget } from './schema.ts'
import { standingsOfSpender, standingsToday } from './standings.ts'

/** The budgets on whatever the caller does. They are few: one for each scope and period. */
export async function listOwnBudgets(
  deps: { table: MainTable; clock: Clock },
  actor: Actor,
): Promise<Page<OwnBudget>> {
  requireRight(actor, 'use')
  const { tenantId } = actor
  const terms = await readTerms(deps, tenantId)
  const spender = { principalId: actor.id, teamId: actor.primaryTeamId }
  const perRun = terms.list.budgets.filter(({ scope }) => scope.kind === 'each_run')
  const standings = await Promise.all([
    standingsOfSpender(deps, tenantId, terms, spender, todayIn(terms.calendar, deps.clock.now())),
    standingsToday(deps, tenantId, terms, perRun),
  ])

  const items = standings.flat().map(({ budget, spent, view }) => {
    const limit = budget.limit ?? 0n
    const maySeeSpend = budget.scope.kind !== 'tenant' || hasRight(actor, 'finance')
    const spentUsd = maySeeSpend ? view.spentUsd : null
    return { ...view, limitUsd: formatUsd(limit), spentUsd, isSpent: spent >= limit }
  })
  return { items, next: null }
}
