import { any, DeleteTransaction, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  deletePartition,
  type MainTable,
  queryAll,
  queryPage,
  Stashed,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { skillToolName } from '../tool-name.ts'
import { SkillHead } from './schema.ts'

// A shelf lists heads by name: the tenant's, those offered to its admins, or one person's. Entries
// commit with their heads, so a list is never behind, and never reads what its reader may not see.

export const tenantShelf = 'TENANT'
export const offeredShelf = 'OFFERED'

/** A person's shelf also holds each latest version, so that a turn needs one read of it. */
const Entry = z.object({ head: SkillHead, latest: Stashed.optional() })
export type Entry = z.infer<typeof Entry>

const entries = defineEntity('SkillShelfEntry', {
  skillId: string(),
  head: any(),
  latest: any().optional(),
})

const partitionOf = (tenantId: TenantId, shelf: string) =>
  tenantPartition(tenantId, 'SKILLS', shelf)

/** The shelves that a skill is on. A person's is known by their id. */
export function shelvesOf({ scope, ownerId, offered }: SkillHead): string[] {
  if (scope !== 'user' || !ownerId) return [tenantShelf]
  return offered ? [ownerId, offeredShelf] : [ownerId]
}

const entryKey = (tenantId: TenantId, shelf: string, { id, name, ownerId }: SkillHead) => ({
  pk: partitionOf(tenantId, shelf),
  sk: shelf === ownerId ? skillToolName(name) : `${name.toLowerCase()}#${id}`,
})

/** On a person's shelf it is refused if another skill has the same tool name. */
export const putEntry = (
  table: MainTable,
  tenantId: TenantId,
  shelf: string,
  entry: Entry,
): Write =>
  entries(table)
    .build(PutTransaction)
    .item({
      ...entryKey(tenantId, shelf, entry.head),
      skillId: entry.head.id,
      head: entry.head,
      latest: shelf === entry.head.ownerId ? entry.latest : undefined,
    })
    .options({
      condition: {
        or: [
          { attr: 'pk', exists: false },
          { attr: 'skillId', eq: entry.head.id },
        ],
      },
    })

export const dropEntry = (
  table: MainTable,
  tenantId: TenantId,
  shelf: string,
  head: SkillHead,
): Write =>
  entries(table)
    .build(DeleteTransaction)
    .key(entryKey(tenantId, shelf, head))

export const pageShelf = (table: MainTable, tenantId: TenantId, shelf: string, cursor?: string) =>
  queryPage(table, { partition: partitionOf(tenantId, shelf), cursor }, Entry)

export const readShelf = (table: MainTable, tenantId: TenantId, shelf: string) =>
  queryAll(table, { partition: partitionOf(tenantId, shelf) }, Entry)

export const eraseShelf = (table: MainTable, tenantId: TenantId, shelf: string) =>
  deletePartition(table, partitionOf(tenantId, shelf))

/** The tenant's skills whose names begin so, in any letter case. */
export async function findByPrefix(table: MainTable, tenantId: TenantId, start: string) {
  const partition = partitionOf(tenantId, tenantShelf)
  const range = { beginsWith: start.toLowerCase() }
  return (await queryAll(table, { partition, range }, Entry)).map(({ head }) => head)
}
