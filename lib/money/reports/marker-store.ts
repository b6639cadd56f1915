import { PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import { defineEntity, type MainTable, queryEach, type Write } from '../../aws/index.ts'
import { firstIdAt, type TenantId } from '../../kernel/index.ts'
import { utcMonthsIn } from '../ledger/each-row.ts'
import { LedgerRow } from '../ledger/record.ts'
import { callKey, ledgerPartitions } from '../ledger/store.ts'

// A marker says that a row is in its rollups. It sorts just after the row, so one read finds both.

const markers = defineEntity('RollupMarker', { state: string(), callId: string() })

type CallRef = Pick<LedgerRow, 'tenantId' | 'callId'>

function markerOf({ tenantId, callId }: CallRef) {
  const { pk, sk } = callKey(tenantId, callId)
  return { pk, sk: `${sk}#ROLLED`, state: 'rolled_up', callId }
}

export const markOnce = (table: MainTable, row: CallRef): Write =>
  markers(table)
    .build(PutTransaction)
    .item(markerOf(row))
    .options({ condition: { attr: 'pk', exists: false } })

export type Span = { fromMs: number; toMs: number }

/** One query for each ledger shard that calls opened in this span can be in. */
export function shardQueries(tenantId: TenantId, span: Span) {
  const between: [string, string] = [
    firstIdAt('call', span.fromMs),
    firstIdAt('call', span.toMs + 1),
  ]
  return [...utcMonthsIn(span)]
    .flatMap((month) => ledgerPartitions(tenantId, month))
    .map((partition) => ({ partition, range: { between } }))
}

const ShardItem = z.looseObject({ sk: z.string(), state: z.string().optional() })

type Sighting = { state: 'open'; callId: string } | { state: 'marked' | 'unmarked'; row: LedgerRow }

/** A shard's calls, newest first. In that order a marker comes before its row. */
export async function* eachCallIn(
  table: MainTable,
  shard: ReturnType<typeof shardQueries>[number],
  itemsPerRead = 1000,
): AsyncGenerator<Sighting> {
  let markedId: unknown
  const query = { ...shard, reverse: true, limit: itemsPerRead }
  for await (const item of queryEach(table, query, ShardItem)) {
    if (item.state === 'rolled_up') markedId = item.callId
    if (item.state === 'open') yield { state: 'open', callId: item.sk }
    if (item.state !== 'booked') continue
    yield { state: markedId === item.callId ? 'marked' : 'unmarked', row: LedgerRow.parse(item) }
  }
}
