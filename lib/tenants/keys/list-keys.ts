import { type Actor, type Page, type PageQuery, requireRight } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { allKeys, pageOfKeys } from '../directory/key-store.ts'
import type { Key } from '../schema.ts'
import { viewKeys } from './view-keys.ts'

export async function listKeys(
  deps: StoreDeps,
  actor: Actor,
  query: PageQuery,
): Promise<Page<Key>> {
  requireRight(actor, 'manage')
  const { items, next } = await pageOfKeys(deps.table, actor.tenantId, query.cursor)
  return { items: await viewKeys(deps.table, items), next }
}

export async function listKeysOwnedBy(
  deps: StoreDeps,
  actor: Actor,
  ownerId: string,
): Promise<Key[]> {
  requireRight(actor, 'manage')
  const keys = await allKeys(deps.table, actor.tenantId)
  const owned = keys.filter((key) => key.ownerId === ownerId)
  return viewKeys(deps.table, owned)
}
