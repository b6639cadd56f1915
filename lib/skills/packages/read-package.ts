import { type Actor, RetinueError, requireRight } from '../../kernel/index.ts'
import { requireSkill } from '../library/access.ts'
import type { StoreDeps } from '../library/deps.ts'
import { listPackageFiles, requirePackageFile } from './files.ts'
import { openPackage } from './folder-store.ts'
import { zipFolder } from './format/own-zip.ts'
import type { PackageContents, PackageFileQuery } from './schema.ts'

/** A version that the actor may read, by default the latest. */
export async function requirePackage(deps: StoreDeps, actor: Actor, id: string, version?: number) {
  const { head, skill } = await requireSkill(deps, actor, id, version)
  if (skill.kind === 'package') return { head, skill }
  const detail = `${skill.name} is of the kind ${skill.kind}. Only a package has a SKILL.md and files.`
  throw new RetinueError('not_found', detail)
}

async function openFor(deps: StoreDeps, actor: Actor, id: string, version: number | undefined) {
  requireRight(actor, 'use')
  const { skill } = await requirePackage(deps, actor, id, version)
  return { skill, ...(await openPackage(deps.blobs, actor.tenantId, skill)) }
}

export async function getPackageContents(
  deps: StoreDeps,
  actor: Actor,
  id: string,
  version?: number,
): Promise<PackageContents> {
  const { skill, skillMd, folder } = await openFor(deps, actor, id, version)
  const { instructions } = skillMd
  return { version: skill.version, instructions, files: listPackageFiles(skill, folder) }
}

export async function getPackageFile(
  deps: StoreDeps,
  actor: Actor,
  id: string,
  { path, version }: PackageFileQuery,
) {
  return requirePackageFile((await openFor(deps, actor, id, version)).folder, path)
}

/** Each file as it was imported. Variables' values belong to agents, so it holds none. */
export async function exportPackage(deps: StoreDeps, actor: Actor, id: string, version?: number) {
  const { skill, folder } = await openFor(deps, actor, id, version)
  const bytes = await zipFolder(skill.name, folder)
  return { name: `${skill.name}.zip`, mediaType: 'application/zip', bytes }
}
