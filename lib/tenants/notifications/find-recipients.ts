import type { MainTable } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { eachPerson, findPerson, type StoredPerson } from '../directory/person-store.ts'
import type { Notice } from './notice.ts'

async function peopleIn(table: MainTable, tenantId: TenantId, to: Notice['to']) {
  if ('principalId' in to) {
    const person = await findPerson(table, tenantId, to.principalId)
    return person ? [person] : []
  }
  const holders: StoredPerson[] = []
  for await (const person of eachPerson(table, tenantId)) {
    if (person.role === to.role) holders.push(person)
  }
  return holders
}

/** Only present people: a key has no mailbox. */
export async function findRecipients(table: MainTable, tenantId: TenantId, notice: Notice) {
  const people = await peopleIn(table, tenantId, notice.to)
  if (people.length > 0 || !notice.orOwners) return people
  return peopleIn(table, tenantId, { role: 'owner' })
}
