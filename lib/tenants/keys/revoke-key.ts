import { announce, transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, requireRight } from '../../kernel/index.ts'
import { dropCredential } from '../credentials/store.ts'
import type { StoreDeps } from '../deps.ts'
import { dropKey } from '../directory/key-store.ts'
import { requireCover } from '../roles.ts'
import type { Key } from '../schema.ts'
import { getKey } from './get-key.ts'
import { viewKey } from './view-keys.ts'

export const keyRevoked = 'key.revoked'

/** The key is refused from its next request on. */
export async function revokeKey(deps: StoreDeps, actor: Actor, id: string): Promise<Key> {
  requireRight(actor, 'manage')

  return untilUncontended(async () => {
    const key = await getKey(deps.table, actor.tenantId, id)
    const view = await viewKey(deps.table, key)
    requireCover(actor, view.role, `revoke a key that acts as an ${view.role}`)

    const revoked = await transact(
      ...dropKey(deps.table, key, deps.clock.now()),
      dropCredential(deps.table, key),
      announce(deps, actor.tenantId, actor, { type: keyRevoked, subject: { kind: 'key', id } }),
    )
    return revoked ? view : undefined
  })
}
