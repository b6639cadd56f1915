import { pMapIterable } from 'p-map'
import type { MainTable } from '../../aws/index.ts'
import type { Clock, TenantId } from '../../kernel/index.ts'
import type { Days } from '../calendar/periods.ts'
import { eachRow } from '../ledger/each-row.ts'
import { listCells, type TenantDay } from './cell-store.ts'
import { addToCells, type Cell, type Cells, mergeCells, type OwnerField } from './cells.ts'
import { type DayTotal, listDayTotals } from './day-store.ts'
import { eachFirstRollup } from './first-format-store.ts'
import { putSummary, readSummaries, unpack } from './summary-store.ts'
import { isReported, sumsOf } from './sums.ts'
import type { View } from './views.ts'

export type Deps = { table: MainTable; clock: Clock }

const daysAtOnce = 4

async function cellsInLedger(deps: Deps, at: TenantDay, fields: readonly OwnerField[]) {
  const cells: Cells = new Map()
  const days = { from: at.day, to: at.day }
  for await (const row of eachRow(deps.table, at.tenantId, days, deps.clock.now())) {
    if (isReported(row)) addToCells(cells, fields, { owners: row.owners, sums: sumsOf(row) })
  }
  return [...cells.values()]
}

/** Rebuilding a day that has no rows leaves a total of nothing. */
const isBlank = ({ sums }: DayTotal) => Object.values(sums).every((figure) => figure === 0n)

/**
 * The cells of these days in one view, or without a view, each day's total as one cell.
 * A day may come more than once.
 */
export async function* eachDayOfCells(
  deps: Deps,
  tenantId: TenantId,
  days: Days,
  view?: View,
): AsyncGenerator<{ day: string; cells: Cell[] }> {
  const { table } = deps
  const [totals, summaries] = await Promise.all([
    listDayTotals(table, tenantId, days),
    view && readSummaries(table, tenantId, view, days),
  ])

  const locked = new Set(totals.filter(({ lockedBy }) => lockedBy).map(({ day }) => day))
  for await (const { day, ...cell } of eachFirstRollup(table, tenantId, days)) {
    if (!locked.has(day)) yield { day, cells: [cell] }
  }

  async function cellsOf(total: DayTotal) {
    const { day, revision, sums } = total
    if (locked.has(day)) return cellsInLedger(deps, { tenantId, day }, view?.fields ?? [])
    if (!view) return isBlank(total) ? [] : [{ owners: {}, sums }]

    const summary = summaries?.get(day)
    if (summary?.revision === revision) return unpack(summary.packed)
    const stored = await listCells(table, { tenantId, day }, view.cube)
    const cells = [...mergeCells(stored, view.fields).values()]
    await putSummary(table, { tenantId, day, revision }, view, cells)
    return cells
  }

  yield* pMapIterable(totals, async (total) => ({ day: total.day, cells: await cellsOf(total) }), {
    concurrency: daysAtOnce,
  })
}
