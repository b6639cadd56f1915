import { type Actor, requireRight } from '../../kernel/index.ts'
import { formatUsd, sum } from '../amount.ts'
import { readTerms } from '../terms/read-terms.ts'
import { axes, filterOf } from './axes.ts'
import { catchUp } from './catch-up.ts'
import { labelOwners } from './label-owners.ts'
import type { Deps } from './read-cells.ts'
import { addToTotals, eachMatch, inOrder, type Total } from './read-totals.ts'
import { resolveDays } from './resolve-days.ts'
import type { CostTrend, TrendQuery } from './schema.ts'

/** As many as a reader can tell apart in a chart. */
const mostSeries = 6

/** Each day's spend, split between the period's dearest owners and the rest. */
export async function reportTrend(deps: Deps, actor: Actor, query: TrendQuery): Promise<CostTrend> {
  requireRight(actor, 'finance')
  const { tenantId } = actor
  const { splitBy } = query
  const [{ calendar }] = await Promise.all([readTerms(deps, tenantId), catchUp(deps, tenantId)])
  const days = resolveDays(query, calendar, deps.clock.now())

  const totals = new Map<string | null, Total>()
  const byDay = new Map<string, Map<string | null, bigint>>()
  const matches = eachMatch(deps, tenantId, days, { by: [splitBy], filter: filterOf(query) })
  for await (const { day, cells } of matches) {
    for (const { owners, sums } of cells) {
      const owner = axes[splitBy].ownerIn(owners)
      addToTotals(totals, owner, sums)
      const amounts = byDay.get(day) ?? new Map<string | null, bigint>()
      byDay.set(day, amounts.set(owner.key, (amounts.get(owner.key) ?? 0n) + sums.amount))
    }
  }

  const series = inOrder(totals.values(), splitBy).slice(0, mostSeries)
  const labelled = await labelOwners(deps, tenantId, splitBy, series)
  const inDayOrder = [...byDay].sort(([a], [b]) => a.localeCompare(b))
  return {
    ...days,
    splitBy,
    series: series.map(labelled),
    days: inDayOrder.map(([day, amounts]) => {
      const total = sum([...amounts.values()])
      const shown = series.map(({ key }) => amounts.get(key) ?? 0n)
      return {
        day,
        totalUsd: formatUsd(total),
        seriesUsd: shown.map(formatUsd),
        restUsd: formatUsd(total - sum(shown)),
      }
    }),
  }
}
