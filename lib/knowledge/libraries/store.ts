import {
  $add,
  DeleteTransaction,
  number,
  PutTransaction,
  string,
  UpdateTransaction,
} from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  getItem,
  type MainTable,
  queryPage,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { LibraryReaders } from '../schema.ts'

const Library = z.object({
  id: z.string(),
  name: z.string(),
  readers: LibraryReaders,
  documentCount: z.int(),
  sizeBytes: z.int(),
  revision: z.int(),
  createdAt: z.number(),
})
export type Library = z.infer<typeof Library>

const libraries = defineEntity('Library', {
  id: string(),
  name: string(),
  readers: string(),
  documentCount: number(),
  sizeBytes: number(),
  revision: number(),
  createdAt: number(),
})

const partitionOf = (tenantId: TenantId) => tenantPartition(tenantId, 'LIBRARIES')
const keyOf = (tenantId: TenantId, id: string) => ({ pk: partitionOf(tenantId), sk: id })
const exists = { condition: { attr: 'pk', exists: true } } as const

export const findLibrary = (table: MainTable, tenantId: TenantId, id: string) =>
  getItem(table, keyOf(tenantId, id), Library)

export const pageLibraries = (table: MainTable, tenantId: TenantId, cursor?: string) =>
  queryPage(table, { partition: partitionOf(tenantId), reverse: true, cursor }, Library)

export const putLibrary = (table: MainTable, tenantId: TenantId, library: Library): Write =>
  libraries(table)
    .build(PutTransaction)
    .item({ ...keyOf(tenantId, library.id), ...library })

/** Leaves the counts alone, since uploads change them without a new revision. */
export const reviseLibrary = (
  table: MainTable,
  tenantId: TenantId,
  { id, name, readers, revision }: Library,
): Write =>
  libraries(table)
    .build(UpdateTransaction)
    .item({ ...keyOf(tenantId, id), name, readers, revision })
    .options({ condition: { attr: 'revision', eq: revision - 1 } })

/** Fails once the library is gone, so that no document is added behind its erasure. */
export const countInLibrary = (
  table: MainTable,
  tenantId: TenantId,
  id: string,
  change: Pick<Library, 'documentCount' | 'sizeBytes'>,
): Write =>
  libraries(table)
    .build(UpdateTransaction)
    .item({
      ...keyOf(tenantId, id),
      documentCount: $add(change.documentCount),
      sizeBytes: $add(change.sizeBytes),
    })
    .options(exists)

export const removeLibrary = (table: MainTable, tenantId: TenantId, id: string): Write =>
  libraries(table).build(DeleteTransaction).key(keyOf(tenantId, id)).options(exists)
