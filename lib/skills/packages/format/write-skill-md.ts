import { isDeepStrictEqual } from 'node:util'
import type { Document } from 'yaml'
import type { SkillMd } from '../schema.ts'
import { metadataKeys, toolsKey } from './declarations.ts'
import { parseFrontmatter } from './frontmatter.ts'
import { readSkillMd, splitSkillMdFile } from './read-skill-md.ts'

// Folding would break the lines of the lists that are written as text.
const unfolded = { lineWidth: 0 }

const blankSkillMd = Buffer.from('---\nname: blank\ndescription: Blank\n---\n')

/** Leaves out what is so unless it is said. */
const onlyWhatIsSaid = (key: unknown, value: unknown) =>
  value === null || (value === false && key !== 'default') ? undefined : value

/** An empty text removes the key. */
async function setMetadata(document: Document, key: string, text: string) {
  const { isMap, YAMLMap } = await import('./yaml.ts')
  const written = document.get('metadata')
  const metadata = isMap(written) ? written : new YAMLMap()
  if (text) metadata.set(key, document.createNode(text))
  else metadata.delete(key)

  // The format's own validator refuses `{…}`.
  metadata.flow = false
  if (metadata.items.length > 0) document.set('metadata', metadata)
  else document.delete('metadata')
}

/**
 * The SKILL.md that says this. Of an earlier one it keeps every key and comment that is not
 * changed, and if nothing is, every byte.
 */
export async function writeSkillMd(wanted: SkillMd, earlier: Uint8Array = blankSkillMd) {
  const { stringify } = await import('./yaml.ts')
  const before = await readSkillMd(earlier)
  const asJson = (value: unknown) => JSON.parse(JSON.stringify(value, onlyWhatIsSaid))
  const differs = (key: keyof SkillMd) =>
    !isDeepStrictEqual(asJson(before[key]), asJson(wanted[key]))
  if (!Object.keys(before).some((key) => differs(key as keyof SkillMd))) return earlier

  const { document } = await parseFrontmatter(splitSkillMdFile(earlier).yaml)
  for (const key of ['name', 'description'] as const) {
    if (differs(key)) document.set(key, wanted[key])
  }
  if (differs('tools') && wanted.tools.length === 0) document.delete(toolsKey)
  else if (differs('tools')) document.set(toolsKey, wanted.tools.join(' '))
  if (differs('egress')) await setMetadata(document, metadataKeys.egress, wanted.egress.join(' '))
  for (const key of ['variables', 'inputs'] as const) {
    const text = wanted[key].length > 0 ? stringify(asJson(wanted[key]), unfolded) : ''
    if (differs(key)) await setMetadata(document, metadataKeys[key], text)
  }
  return Buffer.from(`---\n${document.toString(unfolded)}---\n\n${wanted.instructions}\n`)
}
