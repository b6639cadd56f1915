import type { CostReport, CostRow } from '../../lib/money/reports/schema.ts'
import { type Column, Table, Usd } from '../ui/index.ts'

const percent = new Intl.NumberFormat('en', { style: 'percent', minimumFractionDigits: 1 })

/** A report's rows as a table that is also its bar chart. */
export function Breakdown({ report, noun }: { report: CostReport; noun: string }) {
  const shareOf = ({ costUsd }: CostRow) => Number(costUsd) / Number(report.totalUsd) || 0
  const largest = report.rows.reduce((most, row) => Math.max(most, shareOf(row)), 0)

  const columns: Column<CostRow>[] = [
    {
      header: noun,
      cell: (row) => (
        <div className="cost-bar" data-unowned={row.key === null || undefined}>
          <span>{row.label}</span>
          <span style={{ width: `${(shareOf(row) / largest || 0) * 100}%` }} />
        </div>
      ),
    },
    { header: 'Calls', kind: 'number', cell: ({ calls }) => calls.toLocaleString('en') },
    { header: 'Share', kind: 'number', cell: (row) => percent.format(shareOf(row)) },
    {
      header: 'Cost',
      kind: 'number',
      cell: ({ costUsd, estimatedUsd }) => (
        <>
          <strong>
            <Usd amount={costUsd} />
          </strong>
          {Number(estimatedUsd) > 0 && (
            <div className="muted small">
              <Usd amount={estimatedUsd} /> estimated
            </div>
          )}
        </>
      ),
    },
  ]

  return (
    <div className="breakdown">
      <Table
        label={`Cost by ${noun.toLowerCase()}`}
        columns={columns}
        rows={report.rows}
        rowKey={({ key }) => JSON.stringify(key)}
      />
      {report.rows.some(({ estimatedUsd }) => Number(estimatedUsd) > 0) && (
        <p className="muted small">
          A call that ends without a token count, such as a stopped reply, is booked as an estimate.
        </p>
      )}
    </div>
  )
}
