import pMap from 'p-map'
import { announce, transact, untilUncontended } from '../../aws/index.ts'
import type { Role, TenantActor } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { allKeys, changeKey, type StoredKey } from '../directory/key-store.ts'
import { covers } from '../roles.ts'

/** Leaves each of the person's keys the rights that it shares with them, or a demotion would be moot. */
export async function lowerKeysOf(
  deps: StoreDeps,
  actor: TenantActor,
  owner: { id: string; role: Role },
): Promise<void> {
  const isAboveOwner = (key: StoredKey) =>
    key.ownerId === owner.id && !key.actsAsOwner && !covers(owner.role, key.role)

  function lower(key: StoredKey) {
    const role = covers(key.role, owner.role) ? owner.role : 'member'
    return transact(
      changeKey(deps.table, key, { role }),
      announce(deps, actor.tenantId, actor, {
        type: 'key.lowered',
        subject: { kind: 'key', id: key.id },
        details: { previousRole: key.role, role },
      }),
    )
  }

  await untilUncontended(async () => {
    const keys = await allKeys(deps.table, actor.tenantId)
    const outcomes = await pMap(keys.filter(isAboveOwner), lower, { concurrency: 8 })
    return outcomes.every(Boolean) || undefined
  })
}
