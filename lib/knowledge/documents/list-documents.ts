import type { MainTable } from '../../aws/index.ts'
import { type Actor, type PageQuery, requireRight } from '../../kernel/index.ts'
import { requireLibrary } from '../access.ts'
import { viewDocument } from './document.ts'
import { pageDocuments } from './store.ts'

/** A library's documents or, with no library, the actor's own attachments. */
export async function listDocuments(
  { table }: { table: MainTable },
  actor: Actor,
  { libraryId, cursor }: PageQuery & { libraryId?: string },
) {
  requireRight(actor, 'use')
  if (libraryId) await requireLibrary(table, actor, libraryId, 'read')
  const { items, next } = await pageDocuments(table, actor.tenantId, libraryId ?? actor.id, cursor)
  return { items: items.map(viewDocument), next }
}
