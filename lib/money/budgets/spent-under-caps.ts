import type { MainTable } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { readAccounts } from './account-store.ts'
import { accountOfCap } from './accounts-for.ts'

/** What has been spent under each cap, in their order. */
export async function spentUnderCaps(table: MainTable, tenantId: TenantId, capIds: string[]) {
  const accounts = await readAccounts(table, tenantId, capIds.map(accountOfCap))
  return accounts.map(({ spent }) => spent)
}
