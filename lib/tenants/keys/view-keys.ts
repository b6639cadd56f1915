import * as z from 'zod'
import { getItems, type MainTable } from '../../aws/index.ts'
import { Role, toTimestamp } from '../../kernel/index.ts'
import type { StoredKey } from '../directory/key-store.ts'
import { entryKey, formerKey } from '../directory/store.ts'
import { Key } from '../schema.ts'

/** A former person has no role. */
const Owner = z.object({ id: z.string(), name: z.string(), role: Role.optional() })

export async function viewKeys(table: MainTable, keys: StoredKey[]): Promise<Key[]> {
  const ownerItems = await getItems(
    table,
    keys.flatMap(({ tenantId, ownerId }) => [
      entryKey(tenantId, ownerId),
      formerKey(tenantId, ownerId),
    ]),
  )

  return keys.map((key, index) => {
    const owner = Owner.parse(ownerItems[2 * index] ?? ownerItems[2 * index + 1])
    return {
      id: key.id,
      name: key.name,
      role: key.actsAsOwner && owner.role ? owner.role : key.role,
      teamId: key.teamIds[0] ?? null,
      hint: key.hint,
      owner: { id: owner.id, name: owner.name, removed: !owner.role },
      actsAsOwner: key.actsAsOwner,
      createdAt: toTimestamp(key.createdAt),
    }
  })
}

export const viewKey = async (table: MainTable, key: StoredKey) =>
  Key.parse((await viewKeys(table, [key]))[0])
