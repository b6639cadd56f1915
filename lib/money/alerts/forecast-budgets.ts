import type { MainTable } from '../../aws/index.ts'
import type { Clock, TenantId } from '../../kernel/index.ts'
import { sum } from '../amount.ts'
import type { StoredBudget } from '../budgets/store.ts'
import { periodOf } from '../calendar/periods.ts'
import { ownerOn } from '../reports/axes.ts'
import { daysToForecastFrom, forecast } from '../reports/forecast.ts'
import { eachMatch } from '../reports/read-totals.ts'
import type { CostAxis } from '../schema.ts'

type Deps = { table: MainTable; clock: Clock }

const axisOfScope: Partial<Record<StoredBudget['scope']['kind'], CostAxis>> = {
  tenant: 'day',
  space: 'space',
  team: 'team',
  user: 'user',
  key: 'user',
  agent: 'agent',
  skill: 'skill',
}

/** Forecasts are made of whole days, and a lifetime has no end to look ahead to. */
export const hasForecast = ({ scope, period }: StoredBudget) =>
  scope.kind in axisOfScope && (period === 'week' || period === 'month')

/** What each owner spent on each day. The tenant as a whole is the owner null. */
async function readDailySpend(deps: Deps, tenantId: TenantId, axis: CostAxis, today: string) {
  const days = daysToForecastFrom(periodOf('month', today), today)
  const byOwner = new Map<string | null, Map<string, bigint>>()
  for await (const { day, cells } of eachMatch(deps, tenantId, days, { by: [axis], filter: {} })) {
    for (const { owners, sums } of cells) {
      const key = axis === 'day' ? null : ownerOn(axis, day, owners).key
      const byDay = byOwner.get(key) ?? new Map<string, bigint>()
      byOwner.set(key, byDay.set(day, (byDay.get(day) ?? 0n) + sums.amount))
    }
  }
  return byOwner
}

/** What is still expected under each budget in this period, by its id. It reads each axis once. */
export async function expectedSpendOf(
  deps: Deps,
  tenantId: TenantId,
  budgets: StoredBudget[],
  today: string,
): Promise<Map<string, bigint>> {
  const expected = new Map<string, bigint>()
  const read = new Map<CostAxis, Awaited<ReturnType<typeof readDailySpend>>>()
  for (const { id, scope, period } of budgets.filter(hasForecast)) {
    const axis = axisOfScope[scope.kind] ?? 'day'
    const byOwner = read.get(axis) ?? (await readDailySpend(deps, tenantId, axis, today))
    read.set(axis, byOwner)

    const daily = [...(byOwner.get(scope.id) ?? [])].map(([key, amount]) => ({ key, amount }))
    const ahead = forecast(daily, periodOf(period, today), today)
    if (ahead) expected.set(id, sum(ahead.days.map(({ amount }) => amount)))
  }
  return expected
}
