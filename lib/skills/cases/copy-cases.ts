import type { Write } from '../../aws/index.ts'
import { newId, type TenantActor } from '../../kernel/index.ts'
import type { LibraryDeps } from '../library/deps.ts'
import type { SkillHead } from '../library/schema.ts'
import { eachCase } from './read-cases.ts'
import { countCases, putCase } from './store.ts'

/** The writes that give a new skill the cases of its original, as its own to change. */
export async function copyCases(
  deps: LibraryDeps,
  actor: TenantActor,
  original: SkillHead,
  skillId: string,
): Promise<Write[]> {
  const owner = { tenantId: actor.tenantId, skillId }
  const writes: Write[] = []
  for await (const example of eachCase(deps, actor, original)) {
    // Ids sort by their time, so this keeps the order.
    const id = newId('case', deps.clock.now() + writes.length)
    writes.push(await putCase(deps, owner, { ...example, id, shipped: false, revision: 1 }))
  }
  return writes.length > 0 ? [...writes, countCases(deps.table, owner, writes.length)] : []
}
