import { getItems, type MainTable, scanPartitions, transact } from '../../aws/index.ts'
import { addToRoster, ListedTenant } from './roster.ts'
import { tenantSortKey as sk } from './store.ts'

/** Lists the tenants in one page of the table, and says where the next page starts. */
export async function fillRoster({ table }: { table: MainTable }, cursor: string | undefined) {
  const { items: partitions, next } = await scanPartitions(table, sk, cursor)
  const keys = partitions.map((pk) => ({ pk, sk }))
  for (const item of await getItems(table, keys)) {
    await transact(addToRoster(table, ListedTenant.parse(item)))
  }
  return next
}
