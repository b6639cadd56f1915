import type { MainTable } from '../../aws/index.ts'
import {
  type Actor,
  hasRight,
  type PageQuery,
  requireRight,
  toTimestamp,
} from '../../kernel/index.ts'
import { requireLibrary, rightFor } from '../access.ts'
import type { LibraryView } from '../schema.ts'
import { type Library, pageLibraries } from './store.ts'

type Deps = { table: MainTable }

export const viewLibrary = (actor: Actor, library: Library): LibraryView => ({
  ...library,
  createdAt: toTimestamp(library.createdAt),
  mayChange: hasRight(actor, rightFor(library, 'change')),
})

/** Those that the actor may read, newest first. */
export async function listLibraries(deps: Deps, actor: Actor, { cursor }: PageQuery) {
  requireRight(actor, 'use')
  const { items, next } = await pageLibraries(deps.table, actor.tenantId, cursor)
  const readable = items.filter((library) => hasRight(actor, rightFor(library, 'read')))
  return { items: readable.map((library) => viewLibrary(actor, library)), next }
}

export async function getLibrary(deps: Deps, actor: Actor, id: string) {
  requireRight(actor, 'use')
  return viewLibrary(actor, await requireLibrary(deps.table, actor, id, 'read'))
}
