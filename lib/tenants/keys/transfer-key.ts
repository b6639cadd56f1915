import { announce, transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, invalidInput, requireRight } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { changeKey } from '../directory/key-store.ts'
import { findPerson, stillAsRead } from '../directory/person-store.ts'
import { covers } from '../roles.ts'
import type { Key } from '../schema.ts'
import { getKey } from './get-key.ts'
import { viewKey } from './view-keys.ts'

const refuse = (message: string) => invalidInput([{ field: 'ownerId', message }])

/** Changes who answers for the key. Its secret stays the same, so whoever knew it still does. */
export async function transferKey(
  deps: StoreDeps,
  actor: Actor,
  id: string,
  ownerId: string,
): Promise<Key> {
  requireRight(actor, 'manage')

  return untilUncontended(async () => {
    const key = await getKey(deps.table, actor.tenantId, id)
    const owner = await findPerson(deps.table, actor.tenantId, ownerId)
    if (key.actsAsOwner) throw refuse('This key acts as its owner. Revoke it, and make another.')
    if (!owner) throw refuse('There is no such person here. Choose from the list.')
    if (!covers(owner.role, key.role)) {
      throw refuse(
        `The key is ${key.role} and they are ${owner.role}. Choose someone with its rights.`,
      )
    }

    const transferred = await transact(
      changeKey(deps.table, key, { ownerId }),
      stillAsRead(deps.table, owner),
      announce(deps, actor.tenantId, actor, {
        type: 'key.transferred',
        subject: { kind: 'key', id },
        details: { previousOwnerId: key.ownerId, ownerId },
      }),
    )
    return transferred ? viewKey(deps.table, { ...key, ownerId }) : undefined
  })
}
