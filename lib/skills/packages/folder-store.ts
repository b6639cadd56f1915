import type { Blobs } from '../../aws/index.ts'
import { RetinueError, type TenantId } from '../../kernel/index.ts'
import type { Package } from '../schema.ts'
import { shippedPackageFiles } from '../shipped/packages/index.ts'
import { type Folder, folderIdOf, skillMdOf, skillMdPath } from './format/folder.ts'
import { unzipFolder, zipFolder } from './format/own-zip.ts'
import { readSkillMd } from './format/read-skill-md.ts'
import { writeSkillMd } from './format/write-skill-md.ts'
import { SkillMd } from './schema.ts'

// A folder is one zip, so it is stored whole or not at all, and read with one request.
const pathOf = (folderId: string) => `packages/${folderId}`

export async function storeFolder(blobs: Blobs, tenantId: TenantId, folder: Folder) {
  const folderId = folderIdOf(folder)
  await blobs.put(tenantId, pathOf(folderId), await zipFolder('package', folder))
  return folderId
}

async function findShippedFolder(folderId: string): Promise<Folder | undefined> {
  const shipped = shippedPackageFiles.find((file) => file.folderId === folderId)
  if (!shipped) return undefined
  const files = Object.entries(shipped.files).map(
    ([path, text]) => [path, Buffer.from(`${text}\n`)] as const,
  )
  return new Map([[skillMdPath, await writeSkillMd(SkillMd.parse(shipped))], ...files])
}

async function loadStoredFolder(blobs: Blobs, tenantId: TenantId, folderId: string) {
  const zip = await blobs.get(tenantId, pathOf(folderId))
  if (!zip) throw new RetinueError('not_found', "The package's files are gone. Import it again.")
  return unzipFolder(zip)
}

/** A version's files, with what its SKILL.md says. It checks no rights. */
export async function openPackage(blobs: Blobs, tenantId: TenantId, { name, folderId }: Package) {
  const folder =
    (await findShippedFolder(folderId)) ?? (await loadStoredFolder(blobs, tenantId, folderId))
  const written = await readSkillMd(skillMdOf(folder))
  const skillMd = { ...written, name }
  // A copy shares its original's files, under a name of its own.
  if (written.name !== name) folder.set(skillMdPath, await writeSkillMd(skillMd, skillMdOf(folder)))
  return { folder, skillMd }
}
