import { transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, RetinueError, requireRight } from '../../kernel/index.ts'
import { refuseIfStale, requireHead, requireVersion } from './access.ts'
import { checkNewName } from './check-content.ts'
import type { LibraryDeps } from './deps.ts'
import { announceSkill, headWrites } from './head-writes.ts'
import type { PromoteSkillInput, SavedSkill } from './schema.ts'

/** Makes a personal skill the tenant's, with its id, versions and cases. */
export function promoteSkill(
  deps: LibraryDeps,
  actor: Actor,
  id: string,
  { basedOn }: PromoteSkillInput,
): Promise<SavedSkill> {
  requireRight(actor, 'manage')

  return untilUncontended(async () => {
    const before = await requireHead(deps, actor, id)
    if (before.head.scope !== 'user') {
      const detail = `${before.head.name} is not a personal skill. Every builder can use it already.`
      throw new RetinueError('wrong_status', detail)
    }
    refuseIfStale(before.head, basedOn)

    const head = { ...before.head, scope: 'tenant' as const, offered: false, switchedOff: false }
    const skill = await requireVersion(deps, actor, head)
    const warnings = await checkNewName(deps, actor, 'tenant', head.name)
    const saved = await transact(
      ...headWrites(deps.table, actor.tenantId, before, { head }),
      announceSkill(deps, actor, head, { type: 'skill.promoted' }),
    )
    return saved ? { ...head, version: skill.version, skill, changed: true, warnings } : undefined
  })
}
