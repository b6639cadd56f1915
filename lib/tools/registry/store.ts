import {
  any,
  ConditionCheck,
  DeleteTransaction,
  number,
  PutTransaction,
  string,
} from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  type Blobs,
  defineEntity,
  dueAt,
  dueAttributes,
  getItem,
  getItems,
  type MainTable,
  queryAll,
  Stashed,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import { TenantId } from '../../kernel/index.ts'
import { EntrySource } from './source.ts'

export type StoreDeps = { table: MainTable; blobs: Blobs }

const StoredEntry = z.object({
  tenantId: TenantId,
  id: z.string(),
  name: z.string(),
  server: z.string(),
  description: z.string(),
  source: EntrySource,
  /** Names the blobs of the operations in force. Null until the server has first answered. */
  hash: z.string().nullable(),
  operationCount: z.int(),
  /** What admins have set for each operation. */
  settings: Stashed,
  /** What an MCP server lists now, while that differs from what is in force. */
  pending: z.object({ hash: z.string(), count: z.int() }).nullable(),
  checkedAt: z.number().nullable(),
  checkError: z.string().nullable(),
  nextCheckAt: z.number().nullable(),
  createdAt: z.number(),
  /** Rises with each edit. */
  revision: z.int(),
  /** Rises with each write, checks included, so that none is based on a stale read. */
  writeCount: z.int(),
})
export type StoredEntry = z.infer<typeof StoredEntry>

export type EntryRef = Pick<StoredEntry, 'tenantId' | 'id'>

const EntryItem = z.object({ entry: StoredEntry }).transform(({ entry }) => entry)
const Pointer = z.object({ server: z.string() })

// Grants name an entry by its server, so that is its key, and its id points to it.
const entries = defineEntity('RegistryEntry', {
  entryId: string(),
  writeCount: number(),
  entry: any(),
  ...dueAttributes,
})
const pointers = defineEntity('RegistryPointer', { server: string() })

const prefix = 'ENTRY#'
const partitionOf = (tenantId: TenantId) => tenantPartition(tenantId, 'REGISTRY')
const entryKey = (tenantId: TenantId, server: string) => ({
  pk: partitionOf(tenantId),
  sk: prefix + server.toLowerCase(),
})
const pointerKey = ({ tenantId, id }: EntryRef) => ({ pk: partitionOf(tenantId), sk: `ID#${id}` })

/** Whatever is kept in this partition, or in this folder, is erased with the entry. */
export const entryPartition = ({ tenantId, id }: EntryRef) =>
  tenantPartition(tenantId, 'REGISTRY', id)
export const entryFolder = ({ id }: EntryRef) => `registry/${id}`

/** Those that exist, in any letter case. With no servers it makes no request. */
export async function findByServers(table: MainTable, tenantId: TenantId, servers: string[]) {
  const distinct = new Set(servers.map((server) => server.toLowerCase()))
  const keys = [...distinct].map((server) => entryKey(tenantId, server))
  return EntryItem.array().parse((await getItems(table, keys)).filter(Boolean))
}

/** The entry as it is now. A later one of the same name is another entry. */
export async function rereadEntry(table: MainTable, known: EntryRef & { server: string }) {
  const entry = await getItem(table, entryKey(known.tenantId, known.server), EntryItem)
  return entry?.id === known.id ? entry : undefined
}

export async function findEntry(table: MainTable, ref: EntryRef) {
  const pointer = await getItem(table, pointerKey(ref), Pointer)
  return pointer && rereadEntry(table, { ...ref, ...pointer })
}

/** In the order of their servers. */
export const allEntries = (table: MainTable, tenantId: TenantId) =>
  queryAll(table, { partition: partitionOf(tenantId), range: { beginsWith: prefix } }, EntryItem)

function putEntry(table: MainTable, entry: StoredEntry) {
  const { tenantId, id, server, writeCount, nextCheckAt } = entry
  const due = nextCheckAt === null ? {} : dueAt('entry', { tenantId, dueId: id }, nextCheckAt)
  return entries(table)
    .build(PutTransaction)
    .item({ ...entryKey(tenantId, server), tenantId, entryId: id, writeCount, entry, ...due })
}

const asRead = ({ id, writeCount }: StoredEntry) => ({
  condition: {
    and: [
      { attr: 'entryId' as const, eq: id },
      { attr: 'writeCount' as const, eq: writeCount },
    ],
  },
})

/** Refused if its server is taken. */
export const addEntry = (table: MainTable, entry: StoredEntry): Write[] => [
  putEntry(table, entry).options({ condition: { attr: 'pk', exists: false } }),
  pointers(table)
    .build(PutTransaction)
    .item({ ...pointerKey(entry), server: entry.server }),
]

/** Refused if the entry has been written or removed since it was read. */
export const replaceEntry = (table: MainTable, before: StoredEntry, after: StoredEntry): Write =>
  putEntry(table, after).options(asRead(before))

/** Refused on the same terms. It lets another write depend on the entry as it was read. */
export const stillAsRead = (table: MainTable, entry: StoredEntry): Write =>
  entries(table)
    .build(ConditionCheck)
    .key(entryKey(entry.tenantId, entry.server))
    .condition(asRead(entry).condition)

export const dropEntry = (table: MainTable, entry: StoredEntry): Write[] => [
  entries(table)
    .build(DeleteTransaction)
    .key(entryKey(entry.tenantId, entry.server))
    .options(asRead(entry)),
  pointers(table).build(DeleteTransaction).key(pointerKey(entry)),
]
