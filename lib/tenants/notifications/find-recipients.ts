import type { MainTable } from '../../aws/index.ts'
import { type Right, type Role, rolesByRight, type TenantId } from '../../kernel/index.ts'
import { eachPerson, findPerson, type StoredPerson } from '../directory/person-store.ts'
import type { Audience } from './notice.ts'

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

async function peopleWith(table: MainTable, tenantId: TenantId, right: Right) {
  const roles: readonly Role[] = rolesByRight[right]
  const people: StoredPerson[] = []
  for await (const person of eachPerson(table, tenantId)) {
    if (roles.includes(person.role)) people.push(person)
  }
  return people
}

/** Only present people: a key has no mailbox. */
export async function findRecipients(table: MainTable, tenantId: TenantId, to: Audience) {
  if ('role' in to) return holdersOf(table, tenantId, to.role)
  const people = await Promise.all(to.principalIds.map((id) => findPerson(table, tenantId, id)))
  const present = people.filter((person) => person !== undefined)
  return present.length === 0 && to.orRight ? peopleWith(table, tenantId, to.orRight) : present
}
