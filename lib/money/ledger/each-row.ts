import * as z from 'zod'
import { type MainTable, queryEach } from '../../aws/index.ts'
import { firstIdAt, type TenantId, timeOfId } from '../../kernel/index.ts'
import type { Days } from '../calendar/periods.ts'
import { utcMonthOf } from '../calendar/utc.ts'
import { dayOfCall, LedgerRow } from './record.ts'
import { ledgerPartitions } from './store.ts'

const hourMs = 60 * 60 * 1000

// Other items lie between the rows: open and void calls, and markers.
const RowOrOther = z.looseObject({ state: z.string() })

/** When calls of these days can have been opened, whatever the tenant's zone was. */
export function spanOfDays(tenantId: TenantId, { from, to }: Days, nowMs: number) {
  return {
    fromMs: Math.max(Date.parse(from) - 14 * hourMs, timeOfId(tenantId) - 24 * hourMs),
    toMs: Math.min(Date.parse(to) + 36 * hourMs, nowMs + hourMs),
  }
}

export function* utcMonthsIn({ fromMs, toMs }: { fromMs: number; toMs: number }) {
  for (let atMs = fromMs; atMs <= toMs; ) {
    yield utcMonthOf(atMs)
    const date = new Date(atMs)
    atMs = Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1)
  }
}

/** The ledger's rows of these days, read consistently, a page at a time and in no useful order. */
export async function* eachRow(
  table: MainTable,
  tenantId: TenantId,
  days: Days,
  nowMs: number,
): AsyncGenerator<LedgerRow> {
  const span = spanOfDays(tenantId, days, nowMs)
  const between: [string, string] = [firstIdAt('call', span.fromMs), firstIdAt('call', span.toMs)]
  for (const month of utcMonthsIn(span)) {
    for (const partition of ledgerPartitions(tenantId, month)) {
      for await (const item of queryEach(table, { partition, range: { between } }, RowOrOther)) {
        if (item.state !== 'booked') continue
        const row = LedgerRow.parse(item)
        const day = dayOfCall(row)
        if (day >= days.from && day <= days.to) yield row
      }
    }
  }
}
