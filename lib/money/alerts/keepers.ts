import type { MainTable } from '../../aws/index.ts'
import { type Role, rolesByRight, type TenantId } from '../../kernel/index.ts'
import { findRecipients } from '../../tenants/index.ts'
import type { StoredBudget } from '../budgets/store.ts'

export const budgetsPath = '/costs/budgets'
export const ownBudgetsPath = '/budgets'

/** The people whom a budget names, or else finance, the admins and the owners. */
export const findKeepers = (
  table: MainTable,
  tenantId: TenantId,
  budget: Pick<StoredBudget, 'askIds'>,
) => findRecipients(table, tenantId, { principalIds: budget.askIds, orRight: 'finance' })

const financeRoles: readonly Role[] = rolesByRight.finance

/** A budget may name a team's lead, who cannot open the finance screens. */
export function splitByRight(people: { id: string; role: Role }[]) {
  const idsOf = (inFinance: boolean) =>
    people.filter(({ role }) => financeRoles.includes(role) === inFinance).map(({ id }) => id)
  return { financeIds: idsOf(true), otherIds: idsOf(false) }
}
