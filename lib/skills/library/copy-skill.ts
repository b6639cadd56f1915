import { type Actor, requireRight, type TenantActor } from '../../kernel/index.ts'
import { copyCases } from '../cases/copy-cases.ts'
import { copyFolder } from '../packages/folder-store.ts'
import type { Skill } from '../schema.ts'
import { requireSkill, usualScopeFor } from './access.ts'
import type { SavingDeps } from './deps.ts'
import { saveSkill } from './save-skill.ts'
import type { CopySkillInput, SavedScope, SkillHead } from './schema.ts'
import { findByPrefix, readShelf } from './shelf-store.ts'

/** Leaves room for `-copy-` and a number. */
const stemChars = 47

async function freeNameAfter(
  deps: SavingDeps,
  actor: TenantActor,
  scope: SavedScope,
  name: string,
) {
  const stem = `${name.slice(0, stemChars).replace(/[.-]$/, '')}-copy`
  const neighbours =
    scope === 'tenant'
      ? await findByPrefix(deps.table, actor.tenantId, stem)
      : (await readShelf(deps.table, actor.tenantId, actor.id)).map(({ head }) => head)
  const taken = new Set(neighbours.map((head) => head.name))

  let free = stem
  for (let number = 2; taken.has(free); number++) free = `${stem}-${number}`
  return free
}

type Original = { head: SkillHead; skill: Skill }
type Changes = { scope: SavedScope; name?: string; displayName?: string }

export function saveCopy(
  deps: SavingDeps,
  actor: TenantActor,
  { head, skill }: Original,
  changes: Changes,
) {
  const { scope, ...names } = changes
  const note = `Copied from ${skill.name}, version ${skill.version}.`
  async function alongside(copy: Skill) {
    if (skill.kind === 'package') await copyFolder(deps.blobs, actor.tenantId, skill, copy.id)
    return copyCases(deps, actor, head, copy.id)
  }
  return saveSkill(deps, actor, { scope, note, content: { ...skill, ...names }, alongside })
}

/** A skill of its own from one version of another, which it does not follow afterwards. */
export async function copySkill(deps: SavingDeps, actor: Actor, id: string, input: CopySkillInput) {
  requireRight(actor, 'use')
  const { head, skill } = await requireSkill(deps, actor, id, input.version)
  const { scope = usualScopeFor(actor), displayName = skill.displayName } = input
  const name = input.name ?? (await freeNameAfter(deps, actor, scope, skill.name))

  return saveCopy(deps, actor, { head, skill }, { scope, name, displayName })
}
