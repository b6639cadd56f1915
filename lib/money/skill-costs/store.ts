import { any, boolean, number, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  getItem,
  getItems,
  type MainTable,
  queryAll,
  queryEach,
  shardOf,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { type Days, lifetime } from '../calendar/periods.ts'
import { TitledSkill } from '../ledger/guidance-share.ts'
import type { LedgerRow } from '../ledger/record.ts'
import { Sums } from './figures.ts'
import { readHistogram, writeHistogram } from './histogram.ts'
import { guidancePrefix, type Stat, statId, userPrefix } from './stat.ts'
import { Use, useId } from './use.ts'

const shardCount = 8

const StoredUse = Use.extend({ revision: z.int() })

const StoredStat = z.object({
  period: z.string(),
  skill: TitledSkill,
  principalId: z.string().optional(),
  isGuidance: z.literal(true).optional(),
  agents: z.record(z.string(), z.string()),
  sums: Sums,
  histogram: z.string().transform(readHistogram),
  revision: z.int(),
})

const uses = defineEntity('SkillUse', {
  runId: string(),
  skill: any(),
  principalId: string(),
  cost: any().optional(),
  end: any().optional(),
  revision: number(),
})
const markers = defineEntity('SkillMarker', {})
const stats = defineEntity('SkillStat', {
  period: string(),
  skill: any(),
  principalId: string().optional(),
  isGuidance: boolean().optional(),
  agents: any(),
  sums: any(),
  histogram: string(),
  revision: number(),
})

const usePartition = (tenantId: TenantId, shard: number) =>
  tenantPartition(tenantId, 'SKILLUSES', shard)

const shardedKey = (tenantId: TenantId, sk: string) => ({
  pk: usePartition(tenantId, shardOf(sk, shardCount)),
  sk,
})

const useKey = (tenantId: TenantId, use: Use) => shardedKey(tenantId, `USE#${useId(use)}`)

const markerKey = ({ tenantId, callId }: LedgerRow) => shardedKey(tenantId, `ROW#${callId}`)

const statPartition = (tenantId: TenantId) => tenantPartition(tenantId, 'SKILLSTATS')

const statKey = (tenantId: TenantId, id: string) => ({ pk: statPartition(tenantId), sk: id })

const isAbsent = { attr: 'pk', exists: false } as const

/** Revision 0 is that of an item that is not stored yet. */
const ifStillAt = (revision: number) => ({
  condition: revision === 0 ? isAbsent : { attr: 'revision' as const, eq: revision },
})

export const findUse = (table: MainTable, tenantId: TenantId, use: Use) =>
  getItem(table, useKey(tenantId, use), StoredUse)

export async function* eachUse(table: MainTable, tenantId: TenantId) {
  for (let shard = 0; shard < shardCount; shard++) {
    const query = { partition: usePartition(tenantId, shard), range: { beginsWith: 'USE#' } }
    yield* queryEach(table, query, StoredUse)
  }
}

export const replaceUse = (table: MainTable, tenantId: TenantId, use: Use, revision = 0): Write =>
  uses(table)
    .build(PutTransaction)
    .item({ ...useKey(tenantId, use), ...use, revision: revision + 1 })
    .options(ifStillAt(revision))

export const putMarker = (table: MainTable, row: LedgerRow): Write =>
  markers(table).build(PutTransaction).item(markerKey(row)).options({ condition: isAbsent })

export async function withoutMarker(table: MainTable, rows: LedgerRow[]): Promise<LedgerRow[]> {
  const found = await getItems(table, rows.map(markerKey))
  return rows.filter((_, index) => found[index] === undefined)
}

/** In the order of the ids, and undefined where there is none. */
export async function findStats(table: MainTable, tenantId: TenantId, ids: string[]) {
  const keys = ids.map((id) => statKey(tenantId, id))
  return (await getItems(table, keys)).map((item) => StoredStat.optional().parse(item))
}

export const eachStat = (table: MainTable, tenantId: TenantId) =>
  queryEach(table, { partition: statPartition(tenantId) }, StoredStat)

/** `$` sorts just after the `#` that follows the last prefix. */
function listBetween(table: MainTable, tenantId: TenantId, first: string, last: string) {
  const between: [string, string] = [`${first}#`, `${last}$`]
  return queryAll(table, { partition: statPartition(tenantId), range: { between } }, StoredStat)
}

export const listDayStats = (table: MainTable, tenantId: TenantId, { from, to }: Days) =>
  listBetween(table, tenantId, from, to)

export const listGuidanceStats = (table: MainTable, tenantId: TenantId, { from, to }: Days) =>
  listBetween(table, tenantId, `${guidancePrefix}#${from}`, `${guidancePrefix}#${to}`)

export const listLifetimeStats = (table: MainTable, tenantId: TenantId) =>
  listBetween(table, tenantId, lifetime.key, lifetime.key)

export const listUserStats = (table: MainTable, tenantId: TenantId, name: string, days: Days) =>
  listBetween(table, tenantId, `${userPrefix(name)}#${days.from}`, `${userPrefix(name)}#${days.to}`)

export const replaceStat = (
  table: MainTable,
  tenantId: TenantId,
  stat: Stat,
  revision = 0,
): Write =>
  stats(table)
    .build(PutTransaction)
    .item({
      ...statKey(tenantId, statId(stat)),
      ...stat,
      histogram: writeHistogram(stat.histogram),
      revision: revision + 1,
    })
    .options(ifStillAt(revision))
