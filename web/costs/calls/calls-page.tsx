import '../costs.css'
import './calls.css'
import { SearchX } from 'lucide-react'
import { useEffect, useState } from 'react'
import {
  areSummedTogether,
  type CostReport,
  type OwnerQuery,
} from '../../../lib/money/reports/schema.ts'
import { useApi, usePaged } from '../../api/index.ts'
import { BarChart } from '../../ui/charts/index.ts'
import { countOf, Empty, Loaded, Loading, LoadMore, nameOfZone, Page, Usd } from '../../ui/index.ts'
import { callsHref, hrefOf, useAddress } from '../address.ts'
import { CallDialog } from '../call/call-dialog.tsx'
import { OwnerChips } from '../owner-chips.tsx'
import { PeriodPicker } from '../period-picker.tsx'
import { describePeriod, isWithin, pointOf, spansOf } from '../periods.ts'
import { ExportMenu } from '../statements/export-menu.tsx'
import { periodParams, type ShownPeriod, usePeriod } from '../use-period.ts'
import { wayBack } from '../way-back.ts'
import { CallsTable } from './calls-table.tsx'

/** A page is short where such calls are rare. With fewer than this, the search goes on by itself. */
const screenful = 20

function Summary({ report, owners }: { report: CostReport; owners: OwnerQuery }) {
  const points = spansOf(report).map((span) => {
    const days = report.rows.filter(({ label }) => isWithin(span, label))
    return {
      ...pointOf(span),
      href: days.length > 0 ? callsHref({ ...span, ...owners }) : undefined,
      values: [days.reduce((sum, { costUsd }) => sum + Number(costUsd), 0)],
    }
  })
  return (
    <section className="card figure calls-summary" aria-label="Total">
      <p className="figure-amount">
        <Usd amount={report.totalUsd} /> <span>for {countOf(report.calls, 'call')}</span>
      </p>
      {points.length > 1 && (
        <BarChart label="Spend over the period" series={[{ label: 'Spent' }]} points={points} />
      )}
    </section>
  )
}

function Calls({ period }: { period: ShownPeriod }) {
  const { narrowed, owners } = useAddress()
  const [openId, setOpenId] = useState<string>()
  const scope = { ...period.days, ...owners }
  const calls = usePaged('GET /api/costs/calls', { query: scope })
  const { data: report } = useApi('GET /api/costs', {
    query: { ...scope, groupBy: 'day' },
    options: { enabled: areSummedTogether(narrowed) },
  })

  const { data: found, hasNextPage, isFetching, isError, fetchNextPage } = calls
  const goesOn = found && found.length < screenful && hasNextPage && !isError
  useEffect(() => {
    if (goesOn && !isFetching) void fetchNextPage()
  }, [goesOn, isFetching, fetchNextPage])

  return (
    <>
      <OwnerChips
        labelOn={(axis) =>
          report?.filters.find((each) => each.axis === axis)?.label ??
          found?.[0]?.owners[axis].label
        }
      />
      {report && report.rows.length > 0 && <Summary report={report} owners={owners} />}
      <Loaded query={calls}>
        {(items) => (
          <div>
            {items.length > 0 && (
              <CallsTable calls={items} timeZone={period.timeZone} onOpen={setOpenId} />
            )}
            {items.length === 0 && !hasNextPage && (
              <Empty icon={SearchX} title="No such calls in this period">
                Choose other days{narrowed.length > 0 && ', or take a filter away'}.
              </Empty>
            )}
            {goesOn ? <Loading label="Searching earlier calls" /> : <LoadMore query={calls} />}
          </div>
        )}
      </Loaded>
      {openId && (
        <CallDialog
          callId={openId}
          timeZone={period.timeZone}
          onClose={() => setOpenId(undefined)}
        />
      )}
    </>
  )
}

export function CallsPage() {
  const period = usePeriod()
  const { owners } = useAddress()
  const shown = period.data
  const overview = hrefOf('/costs', shown ? periodParams(shown.choice) : {})
  const actions = shown && (
    <>
      <PeriodPicker period={shown} />
      <ExportMenu query={{ ...shown.days, ...owners }} />
    </>
  )
  return (
    <Page
      title="Calls"
      description={shown && `${describePeriod(shown.days)} · ${nameOfZone(shown.timeZone)}`}
      back={wayBack() ?? { href: overview, label: 'Overview' }}
      actions={actions}
    >
      <Loaded query={period}>{(known) => <Calls period={known} />}</Loaded>
    </Page>
  )
}
