import { type Folder, skillMdOf, skillMdPath } from './folder.ts'
import { readSkillMd } from './read-skill-md.ts'

const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 0) < 9

async function folderOf(bytes: Uint8Array): Promise<Folder> {
  if (!isZip(bytes)) return new Map([[skillMdPath, bytes]])
  const { readZip } = await import('./read-zip.ts')
  return readZip(bytes)
}

/** A SKILL.md or a zip, told apart by content: zips also go by other names, such as `.skill`. */
export async function readPackageFile(bytes: Uint8Array) {
  const folder = await folderOf(bytes)
  return { folder, skillMd: await readSkillMd(skillMdOf(folder)) }
}
