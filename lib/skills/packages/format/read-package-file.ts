import { type Folder, skillMdOf, skillMdPath } from './folder.ts'
import { readSkillMd } from './read-skill-md.ts'
import { readZip } from './read-zip.ts'

const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 0) < 9

/** A SKILL.md or a zip, told apart by content: zips also go by other names, such as `.skill`. */
export async function readPackageFile(bytes: Uint8Array) {
  const folder: Folder = isZip(bytes) ? await readZip(bytes) : new Map([[skillMdPath, bytes]])
  return { folder, skillMd: await readSkillMd(skillMdOf(folder)) }
}
