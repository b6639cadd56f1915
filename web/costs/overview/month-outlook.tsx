import type { CostForecast, OwnerQuery } from '../../../lib/money/reports/schema.ts'
import { useApi } from '../../api/index.ts'
import { LineChart } from '../../ui/charts/index.ts'
import { Badge, Loaded, Usd } from '../../ui/index.ts'
import { callsHref } from '../address.ts'
import { BudgetCard } from '../budget-card.tsx'
import { bindingLimitOf } from '../budgets/budget-row.tsx'
import { useBudgets } from '../budgets/use-budgets.ts'
import { describeBriefly, pointOf } from '../periods.ts'
import { Figure } from './figures.tsx'

type Outlook = { month: CostForecast; limit: number | undefined }

/** With a limit this many times the month's end, drawing it would flatten the rest. */
const farLimit = 5

/** Each day with all that was spent by its end, and that with what is still expected. */
function runningTotals({ days }: CostForecast) {
  let [spent, expected] = [0, 0]
  return days.map(({ day, spentUsd, expectedUsd }) => {
    spent += Number(spentUsd)
    expected += Number(expectedUsd)
    return { day, spent, forecast: spent + expected }
  })
}

function CumulativeChart({ month, limit, owners }: Outlook & { owners: OwnerQuery }) {
  const { today, forecastUsd, spentUsd } = month
  const totals = runningTotals(month)
  const end = Number(forecastUsd ?? spentUsd)

  const spent = totals.map(({ day, spent }) => (day <= today ? spent : null))
  // The forecast starts from today's point, so that the two lines join.
  const ahead = totals.map(({ day, forecast }, index) => {
    if (day === today) return spent[index] ?? null
    return day > today ? forecast : null
  })
  const hasLimit = limit !== undefined && (end <= 0 || limit <= end * farLimit)
  return (
    <LineChart
      label="Spend so far this month"
      points={totals.map(({ day }) => ({
        ...pointOf({ from: day, to: day }),
        href: day <= today ? callsHref({ from: day, to: day, ...owners }) : undefined,
      }))}
      lines={[
        { label: 'Spent so far', values: spent, filled: true },
        ...(forecastUsd
          ? [{ label: 'Forecast', values: ahead, color: 'indigo' as const, dashed: true }]
          : []),
        ...(hasLimit
          ? [
              {
                label: 'Limit',
                values: totals.map(() => limit),
                color: 'danger' as const,
                dashed: true,
              },
            ]
          : []),
      ]}
    />
  )
}

function Verdict({ month, limit }: Outlook) {
  if (month.forecastUsd === null) return 'It appears after three whole days of use.'
  if (limit === undefined) return 'Going by the same weekdays of the last four weeks.'
  if (Number(month.spentUsd) >= limit) return <Badge tone="danger">The limit is reached</Badge>

  const day = runningTotals(month).find(({ forecast }) => forecast > limit)?.day
  if (!day) return <Badge tone="good">Within the limit</Badge>
  return (
    <Badge tone="warning">Reaches the limit on {describeBriefly({ from: day, to: day })}</Badge>
  )
}

/** This month against its budget. Narrowed to some owners, it has their forecast and no limit. */
export function MonthOutlook({ owners }: { owners: OwnerQuery }) {
  const isWholeTenant = Object.keys(owners).length === 0
  const forecast = useApi('GET /api/costs/forecast', { query: owners })
  const budget = useBudgets().data?.find(({ id }) => id === 'tenant')
  const limitUsd = isWholeTenant && budget && bindingLimitOf(budget)
  const limit = limitUsd ? Number(limitUsd) : undefined
  const month = forecast.data

  return (
    <div className="overview-outlook">
      <section className="card overview-chart" aria-label="This month">
        <h2>This month so far</h2>
        <Loaded query={forecast}>
          {(shown) => <CumulativeChart month={shown} limit={limit} owners={owners} />}
        </Loaded>
      </section>
      <div className="overview-outlook-side">
        {isWholeTenant && <BudgetCard />}
        {month && (
          <Figure
            title="Forecast for the month"
            amount={month.forecastUsd === null ? '–' : <Usd amount={month.forecastUsd} />}
          >
            <Verdict month={month} limit={limit} />
          </Figure>
        )}
      </div>
    </div>
  )
}
