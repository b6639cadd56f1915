import * as z from 'zod'
import { type MainTable, queryPage } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { lifetime } from '../calendar/periods.ts'
import { spanOfDays, utcMonthsIn } from '../ledger/each-row.ts'
import type { LedgerRow } from '../ledger/record.ts'
import { ledgerPartitions } from '../ledger/store.ts'
import { countSkillEnd } from './count.ts'
import { countUnmarked, type Deps, LedgerItem, rowsAmong } from './count-missed.ts'
import { findUse } from './store.ts'
import { type SkillEnd, useOfRow } from './use.ts'

/** How those of the runs that have ended, and are still stored, did so. */
export type FindEndings = (
  table: MainTable,
  tenantId: TenantId,
  runIds: string[],
) => Promise<Pick<SkillEnd, 'runId' | 'startedAt' | 'attempt' | 'outcome'>[]>

const itemsPerPiece = 200

const Place = z.object({ partition: z.int().default(0), page: z.string().optional() })

async function countEndings(deps: Deps, tenantId: TenantId, rows: LedgerRow[], find: FindEndings) {
  const byRun = new Map(
    rows.flatMap((row) => {
      const use = useOfRow(row)
      return use ? [[use.runId, { ...use, agent: row.owners.agent }] as const] : []
    }),
  )
  for (const ending of await find(deps.table, tenantId, [...byRun.keys()])) {
    const use = byRun.get(ending.runId)
    if (!use || (await findUse(deps.table, tenantId, use))?.end) continue
    await countSkillEnd(deps, { tenantId, ...use, ...ending })
  }
}

/**
 * Counts what was missed in one page of the ledger, and gives uses that have no outcome their run's.
 * Answers the next page's cursor, or null after the last. Safe to repeat, and beside the stream.
 */
export async function backfillSkillStats(
  deps: Deps,
  tenantId: TenantId,
  findEndings: FindEndings | undefined,
  cursor = '{}',
): Promise<string | null> {
  const place = Place.parse(JSON.parse(cursor))
  const months = [...utcMonthsIn(spanOfDays(tenantId, lifetime, deps.clock.now()))]
  const partition = months.flatMap((month) => ledgerPartitions(tenantId, month))[place.partition]
  if (partition === undefined) return null

  const query = { partition, cursor: place.page, limit: itemsPerPiece }
  const { items, next } = await queryPage(deps.table, query, LedgerItem)
  const rows = rowsAmong(items)
  await countUnmarked(deps.table, rows)
  if (findEndings) await countEndings(deps, tenantId, rows, findEndings)
  return JSON.stringify(next ? { ...place, page: next } : { partition: place.partition + 1 })
}
