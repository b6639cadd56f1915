import { type Actor, requireRight } from '../../kernel/index.ts'
import { requireEditableSkill, usualScopeFor } from '../library/access.ts'
import type { SavingDeps } from '../library/deps.ts'
import { saveSkill } from '../library/save-skill.ts'
import type { SavedSkill } from '../library/schema.ts'
import { openPackage, storeFolder } from './folder-store.ts'
import { checkDeclarations } from './format/declarations.ts'
import { folderIdOf, skillMdOf, skillMdPath } from './format/folder.ts'
import { portabilityWarnings, readSkillMd } from './format/read-skill-md.ts'
import { writeSkillMd } from './format/write-skill-md.ts'
import { requirePackage } from './read-package.ts'
import type { EditPackageInput } from './schema.ts'
import { findScripts } from './scripts/find-scripts.ts'

/** The next version, with a changed SKILL.md and the same other files. */
export async function editPackage(
  deps: SavingDeps,
  actor: Actor,
  skillId: string,
  { displayName, note, basedOn, ...changes }: EditPackageInput,
): Promise<SavedSkill> {
  requireRight(actor, 'use')
  const { head, skill } = await requirePackage(deps, actor, skillId)
  requireEditableSkill(actor, head)

  const { folder, skillMd: before } = await openPackage(deps.blobs, actor.tenantId, skill)
  const wanted = { ...before, ...changes }
  checkDeclarations(wanted)
  const file = await writeSkillMd(wanted, skillMdOf(folder))
  // Read back, so that the version says just what an import of its export would.
  const skillMd = await readSkillMd(file)
  const isSame = file === skillMdOf(folder)
  const folderId = isSame ? skill.folderId : folderIdOf(folder.set(skillMdPath, file))
  if (!isSame) await storeFolder(deps.blobs, actor.tenantId, { id: skill.id, folderId }, folder)

  const { scripts } = findScripts(folder)
  const shownAs = displayName === undefined ? skill.displayName : (displayName ?? undefined)
  const saved = await saveSkill(deps, actor, {
    skillId,
    scope: usualScopeFor(actor),
    content: { ...skillMd, kind: 'package', displayName: shownAs, folderId, scripts },
    note,
    basedOn: basedOn ?? skill.version,
  })
  return { ...saved, warnings: [...saved.warnings, ...portabilityWarnings(skillMd)] }
}
