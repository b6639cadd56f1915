import { timeOfId } from '../../kernel/index.ts'
import { spanOfDays } from '../ledger/each-row.ts'
import { dayOfCall, type LedgerRow } from '../ledger/record.ts'
import type { TenantDay } from './cell-store.ts'
import { addToCells, type Cells, type Cube, cubeNames, cubes } from './cells.ts'
import { eachCallIn, shardQueries } from './marker-store.ts'
import type { Deps } from './read-cells.ts'
import { addSums, isReported, noSums, type Sums, sumsOf } from './sums.ts'

/** What a day's rollups would hold for some rows. */
export type Tally = { total: Sums } & Record<Cube, Cells>

export const newTally = (): Tally => ({ total: { ...noSums }, work: new Map(), people: new Map() })

export function addRow(tally: Tally, row: LedgerRow) {
  const cell = { owners: row.owners, sums: sumsOf(row) }
  addSums(tally.total, cell.sums)
  for (const cube of cubeNames) addToCells(tally[cube], cubes[cube], cell)
}

/** The day's reported rows and the calls that may become such, opened at `sinceMs` or later. */
export async function* eachCallOfDay(deps: Deps, { tenantId, day }: TenantDay, sinceMs = 0) {
  const { fromMs, toMs } = spanOfDays(tenantId, { from: day, to: day }, deps.clock.now())
  for (const shard of shardQueries(tenantId, { fromMs: Math.max(fromMs, sinceMs), toMs })) {
    for await (const call of eachCallIn(deps.table, shard)) {
      if (call.state === 'open') yield { state: call.state, openedAtMs: timeOfId(call.callId) }
      else if (dayOfCall(call.row) === day && isReported(call.row)) yield call
    }
  }
}
