import { transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, RetinueError, requireRight, type TenantActor } from '../../kernel/index.ts'
import { findActor } from '../../tenants/index.ts'
import { refuseIfStale, requireHead, requireVersion } from './access.ts'
import { checkContent, checkNewName } from './check-content.ts'
import { saveCopy } from './copy-skill.ts'
import type { SavingDeps } from './deps.ts'
import { announceSkill, headWrites } from './head-writes.ts'
import { setPersonalSkill } from './personal-skills.ts'
import type { PromoteSkillInput, SavedSkill } from './schema.ts'

function moveToTenant(deps: SavingDeps, actor: TenantActor, id: string, basedOn?: number) {
  return untilUncontended(async () => {
    const before = await requireHead(deps, actor, id)
    if (before.head.scope !== 'user') {
      const detail = `${before.head.name} is not a personal skill. Every builder can use it already.`
      throw new RetinueError('wrong_status', detail)
    }
    refuseIfStale(before.head, basedOn)

    const head = { ...before.head, scope: 'tenant' as const, offered: false, switchedOff: false }
    const skill = await requireVersion(deps, actor, head)
    const warnings = [
      ...(await checkContent(deps, actor, skill, 'tenant')),
      ...(await checkNewName(deps, actor, 'tenant', head.name)),
    ]
    const saved = await transact(
      ...headWrites(deps.table, actor.tenantId, before, { head }),
      announceSkill(deps, actor, head, { type: 'skill.promoted' }),
    )
    const promoted = { ...head, version: skill.version, skill, changed: true, warnings }
    return saved ? { promoted, before: before.head } : undefined
  })
}

/**
 * Makes a personal skill the tenant's, with its id, versions and cases. Someone who offered theirs
 * is left a copy, since their chats would otherwise lose it.
 */
export async function promoteSkill(
  deps: SavingDeps,
  actor: Actor,
  id: string,
  { basedOn }: PromoteSkillInput,
): Promise<SavedSkill> {
  requireRight(actor, 'manage')
  const { promoted, before } = await moveToTenant(deps, actor, id, basedOn)

  const owner = await findActor(deps, actor.tenantId, promoted.ownerId ?? actor.id)
  if (owner && before.offered) {
    const copy = await saveCopy(
      deps,
      owner,
      { head: before, skill: promoted.skill },
      { scope: 'user' },
    )
    if (before.switchedOff) await setPersonalSkill(deps, owner, copy.id, { switchedOff: true })
  }
  return promoted
}
