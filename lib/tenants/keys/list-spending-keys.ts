import { type Actor, type PageQuery, requireRight, type TenantId } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { findKey, pageOfKeys } from '../directory/key-store.ts'

/** As much of each key as it takes to choose it. One that acts as its owner spends as that person. */
export async function listSpendingKeys(deps: StoreDeps, actor: Actor, query: PageQuery) {
  requireRight(actor, 'finance')
  const { items, next } = await pageOfKeys(deps.table, actor.tenantId, query.cursor)
  const spending = items.filter(({ actsAsOwner }) => !actsAsOwner)
  return { items: spending.map(({ id, name, hint }) => ({ id, name, hint })), next }
}

export async function isSpendingKey(deps: StoreDeps, tenantId: TenantId, keyId: string) {
  return (await findKey(deps.table, tenantId, keyId))?.actsAsOwner === false
}
