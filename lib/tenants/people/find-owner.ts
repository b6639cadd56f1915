import type { MainTable } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { eachPerson } from '../directory/person-store.ts'

/** The owner of longest standing, other than the one excepted. */
export async function findOwner(table: MainTable, tenantId: TenantId, exceptId?: string) {
  for await (const person of eachPerson(table, tenantId)) {
    if (person.role === 'owner' && person.id !== exceptId) return person
  }
  return undefined
}
