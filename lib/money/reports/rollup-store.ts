import {
  $add,
  $set,
  any,
  number,
  PutTransaction,
  string,
  UpdateTransaction,
} from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  type MainTable,
  queryAll,
  queryEach,
  tenantPartition,
  transact,
} from '../../aws/index.ts'
import { firstIdAt, sha256, type TenantId } from '../../kernel/index.ts'
import { Amount } from '../amount.ts'
import { utcMonthOf } from '../calendar/utc.ts'
import { CallRecord, dayOfCall, type LedgerRow } from '../ledger/record.ts'
import { callKey, ledgerPartitions } from '../ledger/store.ts'
import { Owners } from '../owners.ts'

const RollupOwners = Owners.omit({ runId: true, rootRunId: true, viaRunIds: true })

/** The sum of one day's rows that have the same owners. */
const Rollup = z.object({
  day: z.string(),
  owners: RollupOwners,
  amount: Amount,
  estimated: Amount,
  calls: z.int(),
})
export type Rollup = z.infer<typeof Rollup>

const Marker = z.object({ state: z.literal('rolled_up'), callId: z.string() })

const rollups = defineEntity('Rollup', {
  day: string(),
  owners: any(),
  amount: number().big(),
  estimated: number().big(),
  calls: number(),
})
const markers = defineEntity('RollupMarker', { state: string(), callId: string() })

const rollupPartition = (tenantId: TenantId) => tenantPartition(tenantId, 'ROLLUPS')

const usedAnything = (row: LedgerRow) =>
  row.amount > 0n || Object.values(row.quantities).some(Boolean)

/** Adds a row to its rollup. A marker commits with it, so a repeat adds nothing. */
export async function rollUp(table: MainTable, row: LedgerRow): Promise<void> {
  if (!usedAnything(row)) return

  const day = dayOfCall(row)
  const owners = RollupOwners.parse(row.owners)
  const rowKey = callKey(row.tenantId, row.callId)
  await transact(
    markers(table)
      .build(PutTransaction)
      .item({ pk: rowKey.pk, sk: `${rowKey.sk}#ROLLED`, state: 'rolled_up', callId: row.callId })
      .options({ condition: { attr: 'pk', exists: false } }),
    rollups(table)
      .build(UpdateTransaction)
      .item({
        pk: rollupPartition(row.tenantId),
        sk: `${day}#${sha256(JSON.stringify(owners)).slice(0, 24)}`,
        day,
        owners: $set(owners),
        amount: $add(row.amount),
        estimated: $add(row.estimated ? row.amount : 0n),
        calls: $add(1),
      }),
  )
}

/** Rows opened in this span that have no marker yet. Markers lie beside their rows. */
export async function listUnrolledRows(
  table: MainTable,
  tenantId: TenantId,
  span: { fromMs: number; toMs: number },
): Promise<LedgerRow[]> {
  const months = new Set([utcMonthOf(span.fromMs), utcMonthOf(span.toMs)])
  const between: [string, string] = [
    firstIdAt('call', span.fromMs),
    firstIdAt('call', span.toMs + 1),
  ]
  const shards = await Promise.all(
    [...months]
      .flatMap((month) => ledgerPartitions(tenantId, month))
      .map((partition) =>
        queryAll(table, { partition, range: { between } }, CallRecord.or(Marker)),
      ),
  )
  const items = shards.flat()
  const rolledUp = new Set(items.filter(({ state }) => state === 'rolled_up').map((m) => m.callId))
  return items.filter((item) => item.state === 'booked').filter((row) => !rolledUp.has(row.callId))
}

export const listRollups = (table: MainTable, tenantId: TenantId, from: string, to: string) =>
  queryEach(
    table,
    { partition: rollupPartition(tenantId), range: { between: [`${from}#`, `${to}#~`] } },
    Rollup,
  )
