import { any, boolean, number, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  followsStored,
  getItem,
  type MainTable,
  queryAll,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { AreaFile } from '../schema.ts'

// One item lists all of an area's files, so that a change is checked against the limits and
// committed as a whole. A file's bytes are in a blob that is never overwritten.

export type AreaRef = { tenantId: TenantId; areaId: string }

const StoredFile = AreaFile.extend({ blobId: z.string(), writtenAt: z.number() })
export type StoredFile = z.infer<typeof StoredFile>

const Area = z.object({
  revision: z.int(),
  files: z.array(StoredFile),
  ownerId: z.string().optional(),
  isErased: z.boolean().optional(),
})
export type Area = z.infer<typeof Area>

const areas = defineEntity('FileArea', {
  revision: number(),
  files: any(),
  ownerId: string().optional(),
  isErased: boolean().optional(),
  ttl: number().optional(),
})
const holdings = defineEntity('FileAreaHolding', {})

const keyOf = ({ tenantId, areaId }: AreaRef) => ({
  pk: tenantPartition(tenantId, 'AREA', areaId),
  sk: 'FILES',
})

export const holdingKey = ({ tenantId, areaId }: AreaRef, ownerId: string) => ({
  pk: tenantPartition(tenantId, 'AREAS', ownerId),
  sk: areaId,
})

export const areaFolder = (areaId: string) => `areas/${areaId}`
export const blobFolder = (areaId: string, blobId: string) => `${areaFolder(areaId)}/${blobId}`
export const blobPath = (areaId: string, blobId: string) => `${blobFolder(areaId, blobId)}/content`

export const getArea = async (table: MainTable, ref: AreaRef): Promise<Area> =>
  (await getItem(table, keyOf(ref), Area)) ?? { revision: 0, files: [] }

/** Refused unless it follows the revision that is stored. */
export const putArea = (table: MainTable, ref: AreaRef, area: Area & { ttl?: number }): Write =>
  areas(table)
    .build(PutTransaction)
    .item({ ...keyOf(ref), ...area })
    .options({ condition: followsStored(area.revision) })

export const putHolding = (table: MainTable, ref: AreaRef, ownerId: string): Write =>
  holdings(table).build(PutTransaction).item(holdingKey(ref, ownerId))

export async function listAreaIdsOf(table: MainTable, tenantId: TenantId, ownerId: string) {
  const partition = tenantPartition(tenantId, 'AREAS', ownerId)
  const items = await queryAll(table, { partition }, z.object({ sk: z.string() }))
  return items.map(({ sk }) => sk)
}
