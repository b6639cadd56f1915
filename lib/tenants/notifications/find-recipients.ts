import type { MainTable } from '../../aws/index.ts'
import type { Role, TenantId } from '../../kernel/index.ts'
import { eachPerson, findPerson, type StoredPerson } from '../directory/person-store.ts'
import type { Notice } from './notice.ts'

/** The owners stand in for a role that nobody holds. */
async function holdersOf(table: MainTable, tenantId: TenantId, role: Role) {
  const holders: StoredPerson[] = []
  const owners: StoredPerson[] = []
  for await (const person of eachPerson(table, tenantId)) {
    if (person.role === role) holders.push(person)
    else if (person.role === 'owner') owners.push(person)
  }
  return holders.length > 0 ? holders : owners
}

/** Only present people: a key has no mailbox. */
export async function findRecipients(table: MainTable, tenantId: TenantId, { to }: Notice) {
  if ('role' in to) return holdersOf(table, tenantId, to.role)
  const people = await Promise.all(to.principalIds.map((id) => findPerson(table, tenantId, id)))
  return people.filter((person) => person !== undefined)
}
