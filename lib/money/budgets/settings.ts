import type { Change, MainTable } from '../../aws/index.ts'
import { invalidInput, type TenantId } from '../../kernel/index.ts'
import { findMissing, isPersonId } from '../../tenants/index.ts'
import { formatUsd, parseUsd } from '../amount.ts'
import { describeBudget, nameOfBudget, readNames } from './names.ts'
import { type EditBudgetInput, tenantBudgetId } from './schema.ts'
import type { StoredBudget } from './store.ts'

type Deps = { table: MainTable }

/** The budget with the given settings laid over it. */
export async function withSettings(
  deps: Deps,
  tenantId: TenantId,
  budget: StoredBudget,
  input: EditBudgetInput,
): Promise<StoredBudget> {
  const { limitUsd, hard = budget.hard, alertOnForecast = budget.alertOnForecast } = input
  if (limitUsd === null && budget.id !== tenantBudgetId) {
    throw invalidInput([{ field: 'limitUsd', message: 'Give a limit, or delete the budget.' }])
  }

  const askIds = [...new Set(input.askIds ?? budget.askIds)]
  const added = askIds.filter((id) => !budget.askIds.includes(id))
  const missing = await findMissing(
    deps,
    tenantId,
    added.map((id) => ({ kind: 'principal', id })),
  )
  const stranger = added.find((id) => !isPersonId(id) || missing.includes(id))
  if (stranger)
    throw invalidInput([{ field: 'askIds', message: `There is no person ${stranger}.` }])

  const alertPercents = [...new Set(input.alertPercents ?? budget.alertPercents)].sort(
    (a, b) => a - b,
  )
  const changed = { ...budget, hard, alertOnForecast, alertPercents, askIds }
  if (limitUsd === undefined) return changed
  return { ...changed, limit: limitUsd === null ? null : parseUsd(limitUsd) }
}

/** For the audit log, which names people by id alone. */
export async function changeTo(
  deps: Deps,
  tenantId: TenantId,
  type: Change['type'],
  budget: StoredBudget,
): Promise<Change> {
  const { id, scope, period, limit, hard } = budget
  const details = { limitUsd: limit === null ? null : formatUsd(limit), hard }
  if (id === tenantBudgetId) {
    return { type, subject: { kind: 'budget', id, name: 'Monthly budget' }, details }
  }
  const owner =
    scope.kind === 'user'
      ? 'a person'
      : nameOfBudget(budget, await readNames(deps, tenantId, [budget]))
  return {
    type,
    subject: { kind: 'budget', id, name: describeBudget(budget, owner) },
    details: { ...details, scope: scope.kind, ownerId: scope.id, period },
  }
}
