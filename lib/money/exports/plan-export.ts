import type { MainTable } from '../../aws/index.ts'
import {
  type Actor,
  type Clock,
  limits,
  RetinueError,
  requireRight,
  type TenantId,
} from '../../kernel/index.ts'
import { getTenant } from '../../tenants/index.ts'
import { sum } from '../amount.ts'
import type { Days } from '../calendar/periods.ts'
import { axesOf, type Filter, filterOf } from '../reports/axes.ts'
import { readTotals } from '../reports/read-totals.ts'
import { resolveDays } from '../reports/resolve-days.ts'
import { readTerms } from '../terms/read-terms.ts'
import type { ExportQuery } from './schema.ts'

export type Deps = { table: MainTable; clock: Clock }

/** What a host that limits a reply's size and time can send, and whether it goes compressed. */
export type Room = { bytes: number; isCompressed: boolean }

/** Above what a call takes when its owners have names of ordinary length. */
export const bytesPerCall = {
  csv: { plain: 600, compressed: 130 },
  focus: { plain: 3000, compressed: 260 },
}

const inWords = (count: number) => count.toLocaleString('en-US')

async function countCalls(deps: Deps, tenantId: TenantId, days: Days, filter: Filter) {
  const totals = await readTotals(deps, tenantId, days, 'day', filter)
  return Number(sum(totals.map(({ calls }) => calls)))
}

/** Time goes by all the period's rows, since a filter is applied as they are read. */
function requireTime(allCalls: number) {
  if (allCalls <= limits.callsPerExportOnAws) return
  throw new RetinueError(
    'too_large',
    `These days hold ${inWords(allCalls)} calls, and one export reads at most ` +
      `${inWords(limits.callsPerExportOnAws)}. Export fewer days at a time.`,
  )
}

function requireRoom(calls: number, format: ExportQuery['format'], room: Room) {
  const { plain, compressed } = bytesPerCall[format]
  const fitting = Math.floor(room.bytes / (room.isCompressed ? compressed : plain))
  if (calls <= fitting) return
  const orCompress = room.isCompressed ? '' : ', or send "Accept-Encoding: gzip"'
  throw new RetinueError(
    'too_large',
    `This export has ${inWords(calls)} calls, and a reply holds about ${inWords(fitting)}. ` +
      `Export fewer days at a time${orCompress}.`,
  )
}

/** What an export would hold. It refuses one that the host would have to cut short. */
export async function planExport(deps: Deps, actor: Actor, query: ExportQuery, room?: Room) {
  requireRight(actor, 'finance')
  const { tenantId } = actor
  const [{ calendar }, tenant] = await Promise.all([
    readTerms(deps, tenantId),
    getTenant(deps.table, tenantId),
  ])
  const days = resolveDays(query, calendar, deps.clock.now())
  const filter = filterOf(query)

  let calls = await countCalls(deps, tenantId, days, {})
  if (room) requireTime(calls)
  // Not every pair of axes is summed together, so the narrowest alone gives the bound.
  for (const axis of axesOf(filter)) {
    calls = Math.min(calls, await countCalls(deps, tenantId, days, { [axis]: filter[axis] }))
  }
  if (room) requireRoom(calls, query.format, room)

  const kind = query.format === 'focus' ? 'focus' : 'costs'
  const fileName = `${tenant.slug}-${kind}-${days.from}-to-${days.to}.csv`
  return { fileName, ...days, calls, tenant, calendar, filter }
}
