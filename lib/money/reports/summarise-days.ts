import { listDue } from '../../aws/index.ts'
import { listCells, type TenantDay } from './cell-store.ts'
import { cubeNames, mergeCells } from './cells.ts'
import { findDayTotal, markSummarised } from './day-store.ts'
import type { Deps } from './read-cells.ts'
import { rebuildDay } from './rebuild-rollups.ts'
import { putSummary } from './summary-store.ts'
import { views } from './views.ts'

/** Every tenant's day falls due at once. The rest wait for the next sweep. */
const mostDaysPerSweep = 50

async function summariseDay(deps: Deps, at: TenantDay) {
  const { table, clock } = deps
  const total = await findDayTotal(table, at)
  if (total?.dueAt === undefined || total.dueAt > clock.now()) return
  if (total.rebuiltBy) return rebuildDay(deps, at)

  for (const cube of cubeNames) {
    const stored = await listCells(table, at, cube)
    for (const view of views.filter((each) => each.cube === cube)) {
      const cells = [...mergeCells(stored, view.fields).values()]
      await putSummary(table, { ...at, revision: total.revision }, view, cells)
    }
  }
  await markSummarised(table, at, total.revision)
}

/** Packs finished days, so that no report has to, and starts again any rebuild that was cut off. */
export async function summariseFinishedDays(deps: Deps): Promise<void> {
  const failures: unknown[] = []
  let tried = 0
  for await (const { tenantId, dueId } of listDue(deps.table, 'rollup', deps.clock.now())) {
    await summariseDay(deps, { tenantId, day: dueId }).catch((error) => failures.push(error))
    if (++tried === mostDaysPerSweep) break
  }
  if (failures.length > 0) throw new AggregateError(failures, 'Some days were not summarised.')
}
