import type { ReadingDeps } from '../deps.ts'
import { removeUpload, type UploadRef, uploadFolder } from './store.ts'

/** Finished uploads come here too, as their form could be used again until it expired. */
export async function discardUpload(deps: ReadingDeps, upload: UploadRef) {
  await deps.blobs.deleteFolder(upload.tenantId, uploadFolder(upload))
  await removeUpload(deps.table, upload)
}
