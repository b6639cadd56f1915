import type { MainTable } from '../../aws/index.ts'
import type { BudgetRefusal, TenantId } from '../../kernel/index.ts'
import { describeBudget, nameOfBudget, readNames } from '../budgets/names.ts'
import type { StoredBudget } from '../budgets/store.ts'

export const operatorsCap = "the operator's monthly cap"

export const describeRefusedBudget = ({ source, scope, period, name }: BudgetRefusal) =>
  source === 'operator_cap'
    ? operatorsCap
    : describeBudget({ scope: { kind: scope, id: null }, period }, name)

/** The budget within a sentence, and the name of one more person. */
export async function readWords(
  deps: { table: MainTable },
  tenantId: TenantId,
  budget: StoredBudget,
  personId: string | null,
) {
  const names = await readNames(deps, tenantId, [budget], personId ? [personId] : [])
  return {
    budgetWords: describeBudget(budget, nameOfBudget(budget, names)),
    personName: names.get(personId ?? '') ?? 'Someone',
  }
}
