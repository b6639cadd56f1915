import type { SkillCostDetail } from '../../../lib/money/skill-costs/schema.ts'
import { BarChart, Histogram } from '../../ui/charts/index.ts'
import { formatUsd } from '../../ui/index.ts'
import { callsHref } from '../address.ts'
import { isWithin, pointOf, spansOf } from '../periods.ts'

const series = [{ label: 'First attempts' }, { label: 'Repairs', color: 'amber' as const }]

function Trend({ detail }: { detail: SkillCostDetail }) {
  const points = spansOf(detail).map((span) => {
    const days = detail.days.filter(({ day }) => isWithin(span, day))
    const cost = days.reduce((sum, day) => sum + Number(day.costUsd), 0)
    const repairs = days.reduce((sum, day) => sum + Number(day.repairUsd), 0)
    const href = days.length > 0 ? callsHref({ ...span, skill: detail.skill.name }) : undefined
    return { ...pointOf(span), href, values: [cost - repairs, repairs] }
  })
  return <BarChart label="Its cost over the period" series={series} points={points} />
}

function CostPerCall({ detail: { histogram, skill } }: { detail: SkillCostDetail }) {
  const { medianUsd, p95Usd } = skill
  if (medianUsd === null || p95Usd === null) {
    return <p className="muted small">No call that began in this period cost anything.</p>
  }
  const bins = histogram.map(({ fromUsd, toUsd, calls }) => ({
    label: `${formatUsd(fromUsd)} to ${formatUsd(toUsd)}`,
    tick: formatUsd(fromUsd),
    from: Number(fromUsd),
    to: Number(toUsd),
    count: calls,
  }))
  const marks = [
    { label: `Median ${formatUsd(medianUsd)}`, value: Number(medianUsd), color: 'teal' as const },
    {
      label: `95th percentile ${formatUsd(p95Usd)}`,
      value: Number(p95Usd),
      color: 'rose' as const,
    },
  ]
  return <Histogram label="Calls by their cost" counted="Calls" bins={bins} marks={marks} />
}

export const SkillCharts = ({ detail }: { detail: SkillCostDetail }) => (
  <div className="skill-charts">
    <div className="card overview-chart">
      <h2>Cost over time</h2>
      <Trend detail={detail} />
    </div>
    <div className="card overview-chart">
      <h2>Cost per call</h2>
      <CostPerCall detail={detail} />
    </div>
  </div>
)
