import { type Actor, requireRight } from '../../kernel/index.ts'
import { formatUsd, sum } from '../amount.ts'
import { todayIn } from '../calendar/days.ts'
import { periodOf } from '../calendar/periods.ts'
import { readTerms } from '../terms/read-terms.ts'
import { filterOf } from './axes.ts'
import { eachDay } from './each-day.ts'
import { daysToForecastFrom, forecast } from './forecast.ts'
import type { Deps } from './read-cells.ts'
import { readTotals } from './read-totals.ts'
import type { CostForecast, ForecastQuery } from './schema.ts'

/** The period that is under way, day by day: what was spent, and what is still expected. */
export async function reportForecast(
  deps: Deps,
  actor: Actor,
  query: ForecastQuery,
): Promise<CostForecast> {
  requireRight(actor, 'finance')
  const { calendar } = await readTerms(deps, actor.tenantId)
  const today = todayIn(calendar, deps.clock.now())
  const period = periodOf(query.period, today)

  const known = daysToForecastFrom(period, today)
  const daily = await readTotals(deps, actor.tenantId, known, 'day', filterOf(query))
  const ahead = forecast(daily, period, today)
  const days = [...eachDay(period)].map((day) => ({
    day,
    spent: daily.find(({ key }) => key === day)?.amount ?? 0n,
    expected: ahead?.days.find((each) => each.day === day)?.amount ?? 0n,
  }))

  return {
    from: period.from,
    to: period.to,
    today,
    timeZone: calendar.timeZone,
    spentUsd: formatUsd(sum(days.map(({ spent }) => spent))),
    forecastUsd: ahead ? formatUsd(ahead.amount) : null,
    days: days.map(({ day, spent, expected }) => ({
      day,
      spentUsd: formatUsd(spent),
      expectedUsd: formatUsd(expected),
    })),
  }
}
