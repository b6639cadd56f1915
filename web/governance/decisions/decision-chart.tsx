import { LoggedEffect } from '../../../lib/tools/compliance/decisions/schema.ts'
import { useAll } from '../../api/index.ts'
import { BarChart, counts } from '../../ui/charts/index.ts'
import { countOf, Loaded } from '../../ui/index.ts'
import { effects } from '../rules/effects.tsx'

const dayName = new Intl.DateTimeFormat(undefined, {
  day: 'numeric',
  month: 'short',
  timeZone: 'UTC',
})

const series = LoggedEffect.options.map((effect) => ({
  label: effects[effect].past,
  color: effects[effect].color,
}))

/** All decisions, whatever the filters below it. */
export function DecisionChart() {
  return (
    <Loaded query={useAll('GET /api/compliance/days')}>
      {(days) => {
        const points = days.map((day) => ({
          label: dayName.format(new Date(day.day)),
          values: LoggedEffect.options.map((effect) => day[effect]),
        }))
        const total = points.flatMap(({ values }) => values).reduce((sum, one) => sum + one, 0)
        if (total === 0) return null
        return (
          <div className="card stack decision-chart">
            <h2>{countOf(total, 'decision')} in the last 30 days</h2>
            <BarChart label="Decisions by day" series={series} points={points} unit={counts} />
          </div>
        )
      }}
    </Loaded>
  )
}
