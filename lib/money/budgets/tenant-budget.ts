import type { MainTable } from '../../aws/index.ts'
import { type Actor, type Clock, requireRight } from '../../kernel/index.ts'
import { BudgetView, type SetBudgetInput } from '../schema.ts'
import { readTerms } from '../terms/read-terms.ts'
import { editBudget } from './edit-budget.ts'
import { tenantBudgetId } from './schema.ts'
import { viewBudget } from './standings.ts'
import { requireBudget } from './store.ts'

type Deps = { table: MainTable; clock: Clock }

export async function getTenantBudget(deps: Deps, actor: Actor): Promise<BudgetView> {
  requireRight(actor, 'finance')
  const terms = await readTerms(deps, actor.tenantId)
  const budget = requireBudget(terms.list, tenantBudgetId)
  return BudgetView.parse(await viewBudget(deps, actor.tenantId, terms, budget))
}

/** The limit is hard, as callers of this route expect, and counts what this month has cost. */
export async function setTenantBudget(
  deps: Deps,
  actor: Actor,
  { limitUsd, revision }: SetBudgetInput,
) {
  return BudgetView.parse(
    await editBudget(deps, actor, tenantBudgetId, { limitUsd, revision, hard: true }),
  )
}
