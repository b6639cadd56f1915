import './costs.css'
import { Wallet } from 'lucide-react'
import { useState } from 'react'
import type { CostReport } from '../../lib/money/reports/schema.ts'
import type { CostAxis } from '../../lib/money/schema.ts'
import { useApi } from '../api/index.ts'
import { countOf, Empty, Loaded, Page, Section, Select, Usd } from '../ui/index.ts'
import { Breakdown } from './breakdown.tsx'
import { BudgetCard } from './budget-card.tsx'
import { DailyChart } from './daily-chart.tsx'
import { PeriodPicker } from './period-picker.tsx'
import { describePeriod, presetsAt } from './periods.ts'

const nouns: Record<CostAxis, string> = {
  skill: 'Skill',
  skillVersion: 'Skill version',
  purpose: 'Purpose',
  agent: 'Agent',
  user: 'Person or key',
  team: 'Team',
  model: 'Model',
  tag: 'Tag',
  space: 'Space',
  day: 'Day',
}
const axes = Object.entries(nouns).map(([axis, noun]) => ({
  value: axis as CostAxis,
  label: `By ${noun.toLowerCase()}`,
}))

function Total({ report }: { report: CostReport }) {
  const calls = report.rows.reduce((sum, row) => sum + row.calls, 0)
  return (
    <>
      <p className="figure-amount">
        <Usd amount={report.totalUsd} />
      </p>
      <p className="muted small">
        {countOf(calls, 'model call')} · {describePeriod(report)}
      </p>
    </>
  )
}

export function CostsPage() {
  const [period, setPeriod] = useState(() => presetsAt(new Date())['This month'])
  const [axis, setAxis] = useState<CostAxis>('skill')
  const options = { keepPrevious: true }
  const daily = useApi('GET /api/costs', { query: { ...period, groupBy: 'day' }, options })
  const breakdown = useApi('GET /api/costs', { query: { ...period, groupBy: axis }, options })

  return (
    <Page
      title="Costs"
      description="What the tenant’s model calls cost, and what they were for."
      actions={<PeriodPicker initial={period} onChange={setPeriod} />}
    >
      <div className="figures">
        <section className="card figure" aria-label="Total" aria-busy={daily.isPlaceholderData}>
          <h2>Total</h2>
          <Loaded query={daily}>{(report) => <Total report={report} />}</Loaded>
        </section>
        <BudgetCard />
      </div>
      <Section
        title={`Cost by ${nouns[axis].toLowerCase()}`}
        actions={
          <Select
            name="groupBy"
            label="Breakdown"
            hideLabel
            options={axes}
            value={axis}
            onChange={setAxis}
          />
        }
      >
        <div className="dims-while-busy" aria-busy={breakdown.isPlaceholderData}>
          <Loaded query={breakdown}>
            {(report) =>
              report.rows.length > 0 ? (
                <Breakdown report={report} noun={nouns[axis]} />
              ) : (
                <Empty icon={Wallet} title="Nothing was spent in this period">
                  A cost appears here as soon as its call has ended.
                </Empty>
              )
            }
          </Loaded>
        </div>
      </Section>
      {daily.data && daily.data.rows.length > 0 && <DailyChart report={daily.data} />}
    </Page>
  )
}
