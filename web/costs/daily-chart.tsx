import { useState } from 'react'
import type { CostReport } from '../../lib/money/reports/schema.ts'
import { formatUsd } from '../ui/index.ts'
import { describePeriod, spansOf } from './periods.ts'

/** The same figures are in the breakdown by day, as a table. */
export function DailyChart({ report }: { report: CostReport }) {
  const [pointedAt, setPointedAt] = useState<string>()
  const bars = spansOf(report).map((span) => {
    const rows = report.rows.filter(({ key }) => key !== null && key >= span.from && key <= span.to)
    return { ...span, usd: rows.reduce((sum, { costUsd }) => sum + Number(costUsd), 0) }
  })
  const highest = bars.reduce((most, bar) => (bar.usd > most.usd ? bar : most))
  const pointed = bars.find(({ from }) => from === pointedAt)
  const shown = pointed ?? highest

  return (
    <figure className="card daily-chart">
      <figcaption>
        <h2>Spend by day</h2>
        <span className="muted small">
          {pointed ? '' : 'Highest: '}
          {describePeriod(shown)} ·{' '}
          <strong>{formatUsd(shown.usd.toFixed(9).replace(/\.?0+$/, ''))}</strong>
        </span>
      </figcaption>
      <div className="daily-bars" aria-hidden onPointerLeave={() => setPointedAt(undefined)}>
        {bars.map(({ from, usd }) => (
          <div key={from} onPointerEnter={() => setPointedAt(from)}>
            {usd > 0 && <span style={{ height: `${(usd / highest.usd) * 100}%` }} />}
          </div>
        ))}
      </div>
      <div className="daily-axis" aria-hidden>
        <span>{describePeriod({ from: report.from, to: report.from })}</span>
        <span>{describePeriod({ from: report.to, to: report.to })}</span>
      </div>
    </figure>
  )
}
