import { transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, requireRight } from '../../kernel/index.ts'
import { eraseSkill } from '../store.ts'
import { requireEditableSkill, requireHead } from './access.ts'
import type { LibraryDeps } from './deps.ts'
import { announceSkill, headWrites } from './head-writes.ts'
import type { SkillHead } from './schema.ts'

/**
 * Takes a skill out of the library. A tenant's keeps its versions and files, for the agent versions
 * and runs that name them. A personal one is erased. Agents lie above, so the caller asks them.
 */
export async function discardSkill(
  deps: LibraryDeps,
  actor: Actor,
  id: string,
  refuseIfPinned: (head: SkillHead) => Promise<void>,
): Promise<SkillHead> {
  requireRight(actor, 'use')

  const discarded = await untilUncontended(async () => {
    const before = await requireHead(deps, actor, id)
    const { head } = before
    requireEditableSkill(actor, head)
    if (head.scope === 'tenant') await refuseIfPinned(head)
    const saved = await transact(
      ...headWrites(deps.table, actor.tenantId, before, { head, deleted: true }),
      announceSkill(deps, actor, head, { type: 'skill.deleted' }),
    )
    return saved ? head : undefined
  })
  if (discarded.scope === 'user') await eraseSkill(deps, actor.tenantId, id)
  return discarded
}
