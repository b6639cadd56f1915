import type { CostTrend, OwnerQuery } from '../../../lib/money/reports/schema.ts'
import type { CostAxis } from '../../../lib/money/schema.ts'
import { useApi } from '../../api/index.ts'
import { BarChart } from '../../ui/charts/index.ts'
import { Loaded } from '../../ui/index.ts'
import { callsHref, only } from '../address.ts'
import { isWithin, type Period, pointOf, spansOf } from '../periods.ts'
import { skillLabel } from '../skill-label.ts'
import { ownerColor } from './owner-color.ts'

type Scope = Period & OwnerQuery
type TrendDay = CostTrend['days'][number]

function seriesOf(trend: CostTrend, scope: Scope, isSplit: boolean) {
  if (!isSplit) return [{ label: 'Spent', usdOn: (day: TrendDay) => day.totalUsd }]

  const owners = trend.series.map(({ key, label }, rank) => ({
    label: skillLabel(label),
    color: ownerColor(key, rank),
    href: callsHref({ ...scope, ...only(trend.splitBy, key) }),
    usdOn: (day: TrendDay) => day.seriesUsd[rank],
  }))
  const rest = {
    label: 'All others',
    color: 'faint' as const,
    usdOn: (day: TrendDay) => day.restUsd,
  }
  return trend.days.some(({ restUsd }) => restUsd !== '0') ? [...owners, rest] : owners
}

function Bars({ trend, scope, isSplit }: { trend: CostTrend; scope: Scope; isSplit: boolean }) {
  const series = seriesOf(trend, scope, isSplit)
  const points = spansOf(trend).map((span) => {
    const days = trend.days.filter(({ day }) => isWithin(span, day))
    return {
      ...pointOf(span),
      href: days.length > 0 ? callsHref({ ...scope, ...span }) : undefined,
      values: series.map(({ usdOn }) => days.reduce((sum, day) => sum + Number(usdOn(day)), 0)),
    }
  })
  return <BarChart label="Spend over the period" series={series} points={points} />
}

export function Trend({ scope, axis }: { scope: Scope; axis: CostAxis }) {
  const trend = useApi('GET /api/costs/trend', {
    // Any owners can be split by team, and by day the split is not drawn.
    query: { ...scope, splitBy: axis === 'day' ? 'team' : axis },
    options: { keepPrevious: true },
  })
  const [span] = spansOf(scope)
  return (
    <div className="card overview-chart">
      <h3>{span?.from === span?.to ? 'Spend by day' : 'Spend over time'}</h3>
      <Loaded query={trend}>
        {(shown) => <Bars trend={shown} scope={scope} isSplit={axis !== 'day'} />}
      </Loaded>
    </div>
  )
}
