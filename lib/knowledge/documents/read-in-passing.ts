import type { TenantActor } from '../../kernel/index.ts'
import type { KnowledgeDeps } from '../deps.ts'
import { addDocument } from './add-document.ts'
import { deleteDocument } from './delete-documents.ts'
import { readWhenReady } from './read-document.ts'

/** Reads a file that is not to be kept, within the same bounds as an upload. */
export async function readInPassing(
  deps: KnowledgeDeps,
  actor: TenantActor,
  file: { name: string; bytes: Uint8Array },
  untilMs: number,
) {
  const { id } = await addDocument(deps, actor, file)
  try {
    return await readWhenReady(deps, actor, id, untilMs)
  } finally {
    await deleteDocument(deps, actor, id)
  }
}
