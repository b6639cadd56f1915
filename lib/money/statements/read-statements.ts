import type { Blobs, MainTable } from '../../aws/index.ts'
import {
  type Actor,
  type Clock,
  type Page,
  parseInput,
  RetinueError,
  requireRight,
  type TenantId,
  timeOfId,
} from '../../kernel/index.ts'
import { type Calendar, todayIn } from '../calendar/days.ts'
import { addMonths, daysOfMonth, monthOfDay } from '../calendar/periods.ts'
import { utcDayOf } from '../calendar/utc.ts'
import { readTotals } from '../reports/read-totals.ts'
import { readTerms } from '../terms/read-terms.ts'
import { drawStatement, openStateOf } from './draw-statement.ts'
import { figuresOf, totalOf } from './round-teams.ts'
import {
  MonthInput,
  type Statement,
  type StatementSummary,
  type StatementsQuery,
} from './schema.ts'
import { findFrozen, listFrozen } from './store.ts'

export type Deps = { table: MainTable; blobs: Blobs; clock: Clock }

const monthsPerPage = 12

/** A tenant begins on a day of UTC, and a change of zone never takes it back before that. */
const monthsOf = (tenantId: TenantId, calendar: Calendar, nowMs: number) => ({
  first: monthOfDay(utcDayOf(timeOfId(tenantId))),
  last: monthOfDay(todayIn(calendar, nowMs)),
})

/** The tenant's calendar, if the month is one that it has had. */
export async function requireMonth(deps: Deps, tenantId: TenantId, month: string) {
  parseInput(MonthInput, { month })
  const { calendar } = await readTerms(deps, tenantId)
  const { first, last } = monthsOf(tenantId, calendar, deps.clock.now())
  if (month >= first && month <= last) return calendar
  throw new RetinueError('not_found', `There are statements from ${first} to ${last} only.`)
}

/** A closed month's statement as it was frozen, or an open month's draft. */
export async function getStatement(deps: Deps, actor: Actor, month: string): Promise<Statement> {
  requireRight(actor, 'finance')
  const { tenantId } = actor
  const calendar = await requireMonth(deps, tenantId, month)
  const frozen = await findFrozen(deps, tenantId, month)
  return frozen ?? (await drawStatement(deps, tenantId, calendar, month)).draft
}

/** Every month since the tenant began, newest first. */
export async function listStatements(
  deps: Deps,
  actor: Actor,
  { cursor }: StatementsQuery,
): Promise<Page<StatementSummary>> {
  requireRight(actor, 'finance')
  const { tenantId } = actor
  const nowMs = deps.clock.now()
  const { calendar } = await readTerms(deps, tenantId)
  const { first, last } = monthsOf(tenantId, calendar, nowMs)

  const newest = cursor && cursor < last ? cursor : last
  const next = addMonths(newest, -monthsPerPage)
  const oldest = addMonths(next, 1)
  const [frozen, days] = await Promise.all([
    listFrozen(deps.table, tenantId, [oldest, newest]),
    readTotals(deps, tenantId, { from: `${oldest}-01`, to: daysOfMonth(newest).to }, 'day'),
  ])

  function summaryOf(month: string): StatementSummary {
    const ofMonth = days.filter(({ key }) => key?.startsWith(month))
    const total = totalOf(ofMonth.map(({ amount, calls }) => ({ amount, calls: Number(calls) })))
    const state = openStateOf(calendar, month, nowMs)
    const closed = frozen.find((summary) => summary.month === month)
    return closed ?? { month, state, closedAt: null, ...figuresOf(total) }
  }

  const months = Array.from({ length: monthsPerPage }, (_, back) => addMonths(newest, -back))
  return {
    items: months.filter((month) => month >= first).map(summaryOf),
    next: next >= first ? next : null,
  }
}
