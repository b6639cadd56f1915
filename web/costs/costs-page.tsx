import './costs.css'
import './overview/overview.css'
import { List, Wallet } from 'lucide-react'
import { areSummedTogether } from '../../lib/money/reports/schema.ts'
import { CostAxis } from '../../lib/money/schema.ts'
import { useApi } from '../api/index.ts'
import { ButtonLink, Empty, Loaded, Page, Section, Select } from '../ui/index.ts'
import { callsHref, useAddress } from './address.ts'
import { axisNouns } from './axis-nouns.ts'
import { Breakdown } from './overview/breakdown.tsx'
import { Figures } from './overview/figures.tsx'
import { MonthOutlook } from './overview/month-outlook.tsx'
import { Trend } from './overview/trend.tsx'
import { OwnerChips } from './owner-chips.tsx'
import { PeriodPicker } from './period-picker.tsx'
import { ExportMenu } from './statements/export-menu.tsx'
import { periodParams, type ShownPeriod, usePeriod } from './use-period.ts'
import { useAsWayBack } from './way-back.ts'

const allAxes = Object.keys(axisNouns) as CostAxis[]

function Overview({ period }: { period: ShownPeriod }) {
  const { params, narrowed, owners, change } = useAddress()
  const offered = allAxes.filter((each) => areSummedTogether([...narrowed, each]))
  const asked = CostAxis.safeParse(params.by).data
  const axis = offered.find((each) => each === asked) ?? offered[0] ?? 'day'

  const scope = { ...period.days, ...owners }
  const report = useApi('GET /api/costs', {
    query: { ...scope, groupBy: axis, compare: 'previous' },
    options: { keepPrevious: true },
  })
  const isThisMonth = period.choice === 'this-month'

  return (
    <>
      <OwnerChips labelOn={(on) => report.data?.filters.find((each) => each.axis === on)?.label} />
      {report.data && <Figures report={report.data} isBusy={report.isPlaceholderData} />}
      <Loaded query={report}>
        {(shown) => (
          <>
            {isThisMonth && <MonthOutlook owners={owners} />}
            <Section
              title={`Cost by ${axisNouns[axis]}`}
              actions={
                <Select
                  name="groupBy"
                  label="Breakdown"
                  hideLabel
                  options={offered.map((value) => ({ value, label: `By ${axisNouns[value]}` }))}
                  value={axis}
                  onChange={(by) => change({ by })}
                />
              }
            >
              <div className="stack dims-while-busy" aria-busy={report.isPlaceholderData}>
                {shown.rows.length > 0 ? (
                  <>
                    <Trend scope={scope} axis={axis} />
                    <Breakdown key={shown.groupBy} report={shown} scope={scope} />
                  </>
                ) : (
                  <Empty icon={Wallet} title="Nothing was spent in this period">
                    A cost appears here as soon as its call has ended.
                  </Empty>
                )}
              </div>
            </Section>
          </>
        )}
      </Loaded>
    </>
  )
}

export function CostsPage() {
  const period = usePeriod()
  const { owners } = useAddress()
  useAsWayBack('Overview')
  const actions = period.data && (
    <>
      <PeriodPicker period={period.data} />
      <ButtonLink icon={List} href={callsHref({ ...periodParams(period.data.choice), ...owners })}>
        Calls
      </ButtonLink>
      <ExportMenu query={{ ...period.data.days, ...owners }} />
    </>
  )
  return (
    <Page title="Costs" description="What was spent, and what it was for." actions={actions}>
      <Loaded query={period}>{(shown) => <Overview period={shown} />}</Loaded>
    </Page>
  )
}
