import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { inProject } from './project.js'

/**
 * The files at or under a path in the project.
 * @param {string} path
 * @returns {string[]}
 */
export function filesAt(path) {
  const status = statSync(inProject(path), { throwIfNoEntry: false })
  if (!status) return []
  if (!status.isDirectory()) return [path]
  return readdirSync(inProject(path)).flatMap((name) => filesAt(join(path, name)))
}

/**
 * Changes when a file's name or content does. Times would not do, as Git rewrites them.
 * @param {string[]} paths
 */
export function fingerprint(paths) {
  const hash = createHash('sha256')
  for (const file of paths.flatMap(filesAt).sort()) {
    hash.update(`\0${file}\0`).update(readFileSync(inProject(file)))
  }
  return hash.digest('hex')
}
