import type { Blobs } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { openPackage, type Skill } from '../../skills/index.ts'
import type { FileChange } from './schema.ts'

type Files = Map<string, Uint8Array>

/** What a model is given of a version: its text, and the files that it may ask for. */
export async function readContent(blobs: Blobs, tenantId: TenantId, skill: Skill) {
  if (skill.kind !== 'package') {
    const text = skill.kind === 'operation' ? skill.template : skill.instructions
    return { text, files: new Map() as Files }
  }
  const files: Files = new Map((await openPackage(blobs, tenantId, skill)).folder)
  const text = new TextDecoder().decode(files.get('SKILL.md'))
  files.delete('SKILL.md')
  return { text, files }
}

function changeTo(before: Uint8Array | undefined, after: Uint8Array | undefined) {
  if (!before) return 'added'
  if (!after) return 'removed'
  return Buffer.compare(before, after) === 0 ? 'same' : 'changed'
}

export const fileChanges = (before: Files, after: Files): FileChange[] =>
  [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .map((path) => ({ path, change: changeTo(before.get(path), after.get(path)) }))
