import type { MainTable } from '../../aws/index.ts'
import type { LedgerRow } from '../ledger/record.ts'
import type { Terms } from '../terms/read-terms.ts'
import { adjustAccount } from './account-store.ts'
import { accountOfCap, accountsFor } from './accounts-for.ts'
import { isBudgetId } from './schema.ts'
import { budgetList } from './store.ts'

/**
 * The writes that bring a correction to the present accounts of a row's owners, whatever their
 * limits. Commit them in one transaction with the correction's row, which keeps `accounts`. They
 * are refused if the budgets have changed since `terms` were read: read them anew and try again.
 */
export function prepareCorrection(
  table: MainTable,
  terms: Terms,
  corrected: Pick<LedgerRow, 'tenantId' | 'owners' | 'accounts'>,
  { day, amount }: { day: string; amount: bigint },
) {
  const { tenantId } = corrected
  const capIds = corrected.accounts.map(({ budgetId }) => budgetId).filter((id) => !isBudgetId(id))
  const accounts = [
    ...accountsFor(terms, { owners: corrected.owners }, day).map(({ ref }) => ref),
    ...capIds.map(accountOfCap),
  ]
  const writes = [
    budgetList.unchanged(table, tenantId, terms.list),
    ...accounts.map((ref) =>
      adjustAccount(table, tenantId, ref, { spent: amount, committed: amount }),
    ),
  ]
  return { accounts, writes }
}
