import type { MainTable } from '../aws/index.ts'
import {
  type Actor,
  RetinueError,
  type Right,
  requireRight,
  type TenantActor,
} from '../kernel/index.ts'
import { findDocument } from './documents/store.ts'
import { findLibrary, type Library } from './libraries/store.ts'

type Intent = 'read' | 'change'

/** The one rule on libraries and all that is in them. */
export const rightFor = (library: Pick<Library, 'readers'>, intent: Intent): Right =>
  intent === 'read' && library.readers === 'everyone' ? 'use' : 'build'

export async function requireLibrary(
  table: MainTable,
  actor: TenantActor,
  id: string,
  intent: Intent,
) {
  const library = await findLibrary(table, actor.tenantId, id)
  if (!library) throw new RetinueError('not_found', `There is no library ${id}.`)
  requireRight(actor, rightFor(library, intent))
  return library
}

export const noSuchDocument = (id: string) =>
  new RetinueError('not_found', `There is no document ${id}. If it was deleted, upload it again.`)

/** An attachment is its uploader's alone, so to anyone else, admins too, it does not exist. */
export async function requireDocument(table: MainTable, actor: Actor, id: string, intent: Intent) {
  requireRight(actor, 'use')
  const document = await findDocument(table, { tenantId: actor.tenantId, id })
  if (!document) throw noSuchDocument(id)

  if (document.libraryId) await requireLibrary(table, actor, document.libraryId, intent)
  else if (document.uploaderId !== actor.id) throw noSuchDocument(id)
  return document
}

/** Anyone may add an attachment, which has no library. */
export async function requirePlace(table: MainTable, actor: TenantActor, libraryId?: string) {
  if (!libraryId) return
  requireRight(actor, 'build')
  await requireLibrary(table, actor, libraryId, 'change')
}
