import { boolean, DeleteTransaction, list, number, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import { defineEntity, getItem, type MainTable, queryAll, queryPage } from '../../aws/index.ts'
import { Role, TenantId } from '../../kernel/index.ts'
import { addFormer, entriesOf, entryKey, isIdOf } from './store.ts'

export const StoredKey = z.object({
  tenantId: TenantId,
  id: z.string(),
  name: z.string(),
  role: Role,
  teamIds: z.array(z.string()),
  /** Always a person: a key that a key made belongs to the owner of the first. */
  ownerId: z.string(),
  actsAsOwner: z.boolean(),
  tokenHash: z.string(),
  hint: z.string(),
  createdAt: z.number(),
  revision: z.int(),
})
export type StoredKey = z.infer<typeof StoredKey>

const keys = defineEntity('Key', {
  tenantId: string(),
  id: string(),
  name: string(),
  role: string(),
  teamIds: list(string()),
  ownerId: string(),
  actsAsOwner: boolean(),
  tokenHash: string(),
  hint: string(),
  createdAt: number(),
  revision: number(),
})

export const findKey = async (table: MainTable, tenantId: TenantId, id: string) =>
  isIdOf('key', id) ? getItem(table, entryKey(tenantId, id), StoredKey) : undefined

export const pageOfKeys = (table: MainTable, tenantId: TenantId, cursor?: string) =>
  queryPage(table, { ...entriesOf(tenantId, 'key'), cursor }, StoredKey)

export const allKeys = (table: MainTable, tenantId: TenantId) =>
  queryAll(table, entriesOf(tenantId, 'key'), StoredKey)

export const addKey = (table: MainTable, key: StoredKey) =>
  keys(table)
    .build(PutTransaction)
    .item({ ...entryKey(key.tenantId, key.id), ...key })

/** Refused if the key has changed or been revoked since it was read. */
export const changeKey = (table: MainTable, key: StoredKey, changes: Partial<StoredKey>) =>
  addKey(table, { ...key, ...changes, revision: key.revision + 1 }).options({
    condition: { attr: 'revision', eq: key.revision },
  })

export const dropKey = (table: MainTable, key: StoredKey, removedAt: number) => [
  keys(table)
    .build(DeleteTransaction)
    .key(entryKey(key.tenantId, key.id))
    .options({ condition: { attr: 'revision', eq: key.revision } }),
  addFormer(table, key.tenantId, { id: key.id, name: key.name, removedAt }),
]
