import { untilUncontended } from '../../aws/index.ts'
import { RetinueError, type TenantId } from '../../kernel/index.ts'
import type { ToolDeps } from '../deps.ts'
import type { AreaFile } from '../schema.ts'
import { areaPath } from './paths.ts'
import { blobPath, getArea, type StoredFile } from './store.ts'

export type AreaDeps = Pick<ToolDeps, 'table' | 'blobs' | 'clock'>
export type FileContent = { path: string; bytes: Uint8Array }

const mostNamesInHint = 20

/** In the order of their paths. */
export async function listArea(
  deps: AreaDeps,
  tenantId: TenantId,
  areaId: string,
): Promise<(AreaFile & { writtenAt: number })[]> {
  const { files } = await getArea(deps.table, { tenantId, areaId })
  return files.map(({ path, sizeBytes, writtenAt }) => ({ path, sizeBytes, writtenAt }))
}

function noSuchFile(path: string, files: StoredFile[]) {
  const names = files.slice(0, mostNamesInHint).map((file) => file.path)
  const more = files.length > names.length ? ', and more' : ''
  const hint = names.length > 0 ? `There are: ${names.join(', ')}${more}.` : 'There are none yet.'
  return new RetinueError('not_found', `There is no file "${path}". ${hint}`)
}

/** Throws `not_found`, naming the files that there are. */
export async function readAreaFile(
  deps: AreaDeps,
  tenantId: TenantId,
  areaId: string,
  written: string,
): Promise<Uint8Array> {
  const path = areaPath(written)
  // A blob that is missing was replaced after the list was read.
  return untilUncontended(async () => {
    const { files } = await getArea(deps.table, { tenantId, areaId })
    const file = files.find((candidate) => candidate.path === path)
    if (!file) throw noSuchFile(path, files)
    return deps.blobs.get(tenantId, blobPath(areaId, file.blobId))
  })
}

/** Every file with its bytes, as they all were at one moment. */
export function readArea(deps: AreaDeps, tenantId: TenantId, areaId: string) {
  return untilUncontended(async (): Promise<FileContent[] | undefined> => {
    const { files } = await getArea(deps.table, { tenantId, areaId })
    const reading = files.map(async ({ path, blobId }) => {
      const bytes = await deps.blobs.get(tenantId, blobPath(areaId, blobId))
      return bytes ? [{ path, bytes }] : []
    })
    const contents = (await Promise.all(reading)).flat()
    return contents.length === files.length ? contents : undefined
  })
}
