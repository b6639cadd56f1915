import { type Actor, derivedId, RetinueError, requireRight } from '../../kernel/index.ts'
import { requirePlace } from '../access.ts'
import type { KnowledgeDeps } from '../deps.ts'
import { admitDocument } from '../documents/admit-document.ts'
import { viewDocument } from '../documents/document.ts'
import { findDocument } from '../documents/store.ts'
import { findUpload, uploadFolder, uploadPath } from './store.ts'

/** Makes a document of the file that the upload's form has taken. Safe to repeat. */
export async function finishUpload(deps: KnowledgeDeps, actor: Actor, uploadId: string) {
  requireRight(actor, 'use')
  const { tenantId } = actor
  const upload = await findUpload(deps.table, { tenantId, id: uploadId })
  if (upload?.uploaderId !== actor.id) {
    throw new RetinueError('not_found', `There is no upload ${uploadId}. Begin a new one.`)
  }
  const { name, sizeBytes, libraryId } = upload
  await requirePlace(deps.table, actor, libraryId)

  const id = derivedId('doc', uploadId)
  const earlier = await findDocument(deps.table, { tenantId, id })
  if (earlier) return viewDocument(earlier)

  // A copy, so that using the form again cannot change a document under its text.
  const copyOriginal = async (path: string) => {
    if (await deps.blobs.copy(tenantId, uploadPath(upload), path)) return
    const detail = `${name} has not arrived. Post it to the upload's url, then finish again.`
    throw new RetinueError('wrong_status', detail)
  }
  const document = await admitDocument(
    deps,
    actor,
    { id, name, sizeBytes, libraryId },
    copyOriginal,
  )
  await deps.blobs.deleteFolder(tenantId, uploadFolder(upload))
  return viewDocument(document)
}
