import type { Actor } from '../kernel/index.ts'
import { endMembership } from '../tenants/index.ts'
import { type BelongingsDeps, listBelongings } from './list-belongings.ts'
import type { Belongings } from './schema.ts'

/** Ends the person's access at once, and says what they leave behind. */
export async function removePerson(
  deps: BelongingsDeps,
  actor: Actor,
  personId: string,
): Promise<Belongings> {
  await endMembership(deps, actor, personId)
  return listBelongings(deps, actor, personId)
}
