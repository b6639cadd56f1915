import { transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, requireRight, type TenantId } from '../../kernel/index.ts'
import type { SavingDeps } from '../library/deps.ts'
import { announceSkill } from '../library/head-writes.ts'
import { prepareSkillVersion, savedSkillOf } from '../library/save-skill.ts'
import type { SavedSkill } from '../library/schema.ts'
import { findByPrefix } from '../library/shelf-store.ts'
import { storeFolder } from './folder-store.ts'
import { folderIdOf } from './format/folder.ts'
import { readPackageFile } from './format/read-package-file.ts'
import { portabilityWarnings } from './format/read-skill-md.ts'
import { guardName } from './import-store.ts'
import { findScripts } from './scripts/find-scripts.ts'

async function findNamed({ table }: SavingDeps, tenantId: TenantId, name: string) {
  const heads = await findByPrefix(table, tenantId, `${name}#`)
  return heads.find((head) => head.kind === 'package' && head.name === name)
}

/** Adds a package to the tenant's library, or the next version of the one that has its name. */
export async function importPackage(
  deps: SavingDeps,
  actor: Actor,
  bytes: Uint8Array,
): Promise<SavedSkill> {
  requireRight(actor, 'build')
  const { tenantId } = actor
  const { folder, skillMd } = await readPackageFile(bytes)
  const folderId = folderIdOf(folder)
  const { scripts, warnings } = findScripts(folder)

  const saved = await untilUncontended(async () => {
    const guard = await guardName(deps.table, tenantId, skillMd.name)
    const earlier = await findNamed(deps, tenantId, skillMd.name)
    const prepared = await prepareSkillVersion(deps, actor, {
      skillId: earlier?.id,
      scope: 'tenant',
      content: {
        ...skillMd,
        kind: 'package',
        displayName: earlier?.displayName,
        folderId,
        scripts,
      },
      note: 'Imported.',
    })
    const skill = savedSkillOf(prepared)
    if (!skill.changed) return skill
    await storeFolder(deps.blobs, tenantId, { id: skill.id, folderId }, folder)
    const event = announceSkill(deps, actor, prepared.head, { type: 'skill.saved' })
    return (await transact(...prepared.writes, guard, event)) ? skill : undefined
  })
  return { ...saved, warnings: [...saved.warnings, ...portabilityWarnings(skillMd), ...warnings] }
}
