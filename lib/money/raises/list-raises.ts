import type { MainTable } from '../../aws/index.ts'
import {
  type Actor,
  type Clock,
  type Page,
  type PageQuery,
  requireRight,
  toTimestamp,
} from '../../kernel/index.ts'
import { findMissing } from '../../tenants/index.ts'
import { formatUsd } from '../amount.ts'
import { readAccounts } from '../budgets/account-store.ts'
import { nameOfBudget, readNames } from '../budgets/names.ts'
import { tenantBudgetId } from '../budgets/schema.ts'
import { readTerms } from '../terms/read-terms.ts'
import { hasLapsed, limitNow } from './limit-now.ts'
import type { Raise } from './schema.ts'
import { pageOpenRaises } from './store.ts'

/** The requests that await a decision. */
export async function listRaises(
  deps: { table: MainTable; clock: Clock },
  actor: Actor,
  { cursor }: PageQuery,
): Promise<Page<Raise>> {
  requireRight(actor, 'finance')
  const { tenantId } = actor
  const [terms, page] = await Promise.all([
    readTerms(deps, tenantId),
    pageOpenRaises(deps.table, tenantId, cursor),
  ])
  const open = page.items.flatMap((raise) => {
    const { budget, limit } = limitNow(terms, raise.ref)
    const isMoot = !budget || limit === null || limit > raise.limit || hasLapsed(terms, raise.ref)
    return isMoot ? [] : [{ ...raise, budget, limit }]
  })

  const askerIds = open.map(({ askerId }) => askerId)
  const askers = askerIds.map((id) => ({ kind: 'principal' as const, id }))
  const budgets = open.map(({ budget }) => budget)
  const refs = open.map(({ ref }) => ref)
  const [names, goneIds, accounts] = await Promise.all([
    readNames(deps, tenantId, budgets, askerIds),
    findMissing(deps, tenantId, askers),
    readAccounts(deps.table, tenantId, refs),
  ])
  const { monthlyCap } = terms.controls
  const items = open.map(({ id, askerId, askedAt, budget, limit }, index) => ({
    id,
    asker: { id: askerId, name: names.get(askerId) ?? askerId },
    askedAt: toTimestamp(askedAt),
    budget: {
      id: budget.id,
      scope: budget.scope.kind,
      name: nameOfBudget(budget, names),
      period: budget.period,
    },
    limitUsd: formatUsd(limit),
    spentUsd: formatUsd(accounts[index]?.spent ?? 0n),
    operatorCapUsd:
      budget.id === tenantBudgetId && monthlyCap !== null ? formatUsd(monthlyCap) : null,
  }))
  return { items: items.filter(({ asker }) => !goneIds.includes(asker.id)), next: page.next }
}
