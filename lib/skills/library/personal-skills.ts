import { transact, unstash, untilUncontended } from '../../aws/index.ts'
import { type Actor, RetinueError, requireRight, type TenantId } from '../../kernel/index.ts'
import { Skill } from '../schema.ts'
import { eraseSkill, stashSkill } from '../store.ts'
import { asPersonal, requireEditableSkill, requireHead, requireVersion } from './access.ts'
import type { LibraryDeps, StoreDeps } from './deps.ts'
import { announceSkill, headWrites } from './head-writes.ts'
import type { PersonalSkillInput, SkillHead } from './schema.ts'
import { dropEntry, eraseShelf, offeredShelf, readShelf } from './shelf-store.ts'

/** The latest version of each skill that the person has switched on. The caller checks rights. */
export async function loadPersonalSkills(deps: StoreDeps, tenantId: TenantId, ownerId: string) {
  const entries = await readShelf(deps.table, tenantId, ownerId)
  const loading = entries.flatMap(({ head, latest }) =>
    latest && !head.switchedOff ? unstash(deps.blobs, tenantId, latest, Skill) : [],
  )
  return (await Promise.all(loading)).map(asPersonal)
}

/** Switches one's own skill on or off, or offers it to the admins or takes the offer back. */
export function setPersonalSkill(
  deps: LibraryDeps,
  actor: Actor,
  id: string,
  input: PersonalSkillInput,
): Promise<SkillHead> {
  requireRight(actor, 'use')

  return untilUncontended(async () => {
    const before = await requireHead(deps, actor, id)
    if (before.head.scope !== 'user') {
      const detail = `${before.head.name} is not a personal skill. Switch it off in an agent's assignments.`
      throw new RetinueError('wrong_status', detail)
    }
    requireEditableSkill(actor, before.head)

    const { offered = before.head.offered, switchedOff = before.head.switchedOff } = input
    const head = { ...before.head, offered, switchedOff }
    const latest = await stashSkill(deps, actor.tenantId, await requireVersion(deps, actor, head))
    const type = offered && !before.head.offered ? 'skill.offered' : 'skill.changed'
    const saved = await transact(
      ...headWrites(deps.table, actor.tenantId, before, { head, latest }),
      announceSkill(deps, actor, head, { type }),
    )
    return saved ? head : undefined
  })
}

/** Safe to repeat, since the shelf that lists them goes last. */
export async function erasePersonalSkills(deps: StoreDeps, tenantId: TenantId, ownerId: string) {
  for (const { head } of await readShelf(deps.table, tenantId, ownerId)) {
    if (head.offered) await transact(dropEntry(deps.table, tenantId, offeredShelf, head))
    await eraseSkill(deps, tenantId, head.id)
  }
  await eraseShelf(deps.table, tenantId, ownerId)
}
