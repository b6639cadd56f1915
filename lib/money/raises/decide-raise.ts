import type { MainTable } from '../../aws/index.ts'
import {
  type Actor,
  type Clock,
  invalidInput,
  RetinueError,
  requireRight,
  type TenantActor,
} from '../../kernel/index.ts'
import { findMissing } from '../../tenants/index.ts'
import { formatUsd, parseUsd } from '../amount.ts'
import { addBudget } from '../budgets/add-budget.ts'
import { editBudget } from '../budgets/edit-budget.ts'
import { tenantBudgetId } from '../budgets/schema.ts'
import { revisionOf } from '../budgets/store.ts'
import { readTerms, type Terms } from '../terms/read-terms.ts'
import { showUsd } from '../words.ts'
import { closeRaise } from './close-raises.ts'
import { hasLapsed, limitNow } from './limit-now.ts'
import type { DecidedRaise, DecideRaiseInput } from './schema.ts'
import { findRaise, type StoredRaise } from './store.ts'

type Deps = { table: MainTable; clock: Clock }

const alreadyDecided = (how: string) =>
  new RetinueError('already_decided', `This request has been ${how} already.`)

const refuseLimit = (message: string) => invalidInput([{ field: 'limitUsd', message }])

async function raiseLimit(
  deps: Deps,
  actor: TenantActor,
  { raise, terms }: { raise: StoredRaise; terms: Terms },
  limitUsd: string,
) {
  const { budget, limit } = limitNow(terms, raise.ref)
  if (!budget || limit === null) throw alreadyDecided('granted')
  if (parseUsd(limitUsd) <= limit) {
    throw refuseLimit(`Give more than the present limit of ${showUsd(formatUsd(limit))}.`)
  }
  const { monthlyCap } = terms.controls
  if (budget.id === tenantBudgetId && monthlyCap !== null && monthlyCap <= limit) {
    const cap = formatUsd(monthlyCap)
    throw refuseLimit(
      `The operator's cap of ${showUsd(cap)} binds first. Only the operator can raise it.`,
    )
  }

  if (budget.scope.kind !== 'each_user') {
    return editBudget(deps, actor, budget.id, {
      limitUsd,
      revision: revisionOf(terms.list, budget),
    })
  }
  const { period, alertPercents, alertOnForecast, askIds } = budget
  const keepers = askIds.map((id) => ({ kind: 'principal' as const, id }))
  const goneIds = await findMissing(deps, actor.tenantId, keepers)
  return addBudget(deps, actor, {
    scope: { kind: 'user', id: raise.askerId },
    period,
    limitUsd,
    alertPercents,
    alertOnForecast,
    askIds: askIds.filter((id) => !goneIds.includes(id)),
  })
}

/**
 * Granting against a default gives the asker a budget of their own. The budget changes first: if
 * the rest is lost, its event closes the request.
 */
export async function decideRaise(
  deps: Deps,
  actor: Actor,
  id: string,
  input: DecideRaiseInput,
): Promise<DecidedRaise> {
  requireRight(actor, 'finance')
  const { tenantId } = actor
  const raise = await findRaise(deps.table, tenantId, id)
  if (!raise) throw new RetinueError('not_found', `There is no request ${id}.`)
  if (raise.status !== 'open') throw alreadyDecided(raise.status)

  const terms = await readTerms(deps, tenantId)
  if (hasLapsed(terms, raise.ref)) {
    throw new RetinueError('timed_out', 'The budget has reset since this was asked.')
  }
  if (input.action === 'decline') {
    const isOurs = await closeRaise(deps, tenantId, actor, { raise, status: 'declined', terms })
    if (!isOurs) throw alreadyDecided('decided')
    return { id, status: 'declined', budgetId: raise.ref.budgetId }
  }

  const budget = await raiseLimit(deps, actor, { raise, terms }, input.limitUsd)
  const raised = await readTerms(deps, tenantId)
  await closeRaise(deps, tenantId, actor, { raise, status: 'granted', terms: raised })
  return { id, status: 'granted', budgetId: budget.id }
}
