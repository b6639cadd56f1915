import type { WebAssets } from '../../functions/deps.ts'
import { pathWithin, readIfThere } from './files.ts'

export function folderWebAssets(root: string): WebAssets {
  return {
    async read(path) {
      const place = pathWithin(root, path)
      return place === undefined ? undefined : readIfThere(place)
    },
  }
}
