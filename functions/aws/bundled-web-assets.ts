import { readdir, readFile } from 'node:fs/promises'
import { join, relative } from 'node:path'
import type { WebAssets } from '../deps.ts'

/** Only files that were there at the start are served, so no path can lead out of the folder. */
export async function bundledWebAssets(folder: string): Promise<WebAssets> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true })
  const files = entries.filter((entry) => entry.isFile())
  const paths = new Set(files.map((file) => relative(folder, join(file.parentPath, file.name))))
  return { read: async (path) => (paths.has(path) ? readFile(join(folder, path)) : undefined) }
}
