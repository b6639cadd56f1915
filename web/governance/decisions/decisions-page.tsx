import './decisions.css'
import { ScrollText, SearchX } from 'lucide-react'
import { useState } from 'react'
import { limits } from '../../../lib/kernel/limits.ts'
import type { LoggedDecision } from '../../../lib/tools/compliance/decisions/schema.ts'
import { usePaged } from '../../api/index.ts'
import {
  ButtonLink,
  type Column,
  Empty,
  Loaded,
  LoadMore,
  Page,
  Table,
  Time,
} from '../../ui/index.ts'
import { EffectBadge } from '../rules/effects.tsx'
import { DecisionChart } from './decision-chart.tsx'
import { DecisionDialog } from './decision-dialog.tsx'
import { DecisionFilters, useDecisionQuery } from './decision-filters.tsx'
import {
  describeAnswer,
  describeCaller,
  describeDecider,
  describeSubject,
} from './describe-decision.ts'

const columnsFor = (open: (decision: LoggedDecision) => void): Column<LoggedDecision>[] => [
  {
    header: 'Call',
    cell: (decision) => (
      <button type="button" className="decision-link" onClick={() => open(decision)}>
        {describeSubject(decision)}
      </button>
    ),
  },
  {
    header: 'Decision',
    cell: (decision) => (
      <div>
        <EffectBadge effect={decision.effect} isPast />
        <p className="muted small truncate">{describeAnswer(decision)}</p>
      </div>
    ),
  },
  { header: 'Rule', cell: describeDecider },
  {
    header: 'Agent',
    cell: (decision) => (
      <div>
        {describeCaller(decision)}
        <p className="muted small truncate">for {decision.person.name}</p>
      </div>
    ),
  },
  { header: 'When', cell: ({ at }) => <Time at={at} /> },
]

function NothingFound({ isFiltered, hasMore }: { isFiltered: boolean; hasMore: boolean }) {
  if (!isFiltered) {
    return (
      <Empty icon={ScrollText} title="No decisions yet">
        One appears here each time that an agent calls a tool.
      </Empty>
    )
  }
  const clear = <ButtonLink href="/governance/decisions">Clear the filters</ButtonLink>
  return (
    <Empty
      icon={SearchX}
      title={hasMore ? 'None of the latest match' : 'None match'}
      action={clear}
    />
  )
}

export function DecisionsPage() {
  const query = useDecisionQuery()
  const decisions = usePaged('GET /api/compliance/decisions', {
    query,
    options: { keepPrevious: true },
  })
  const [opened, setOpened] = useState<LoggedDecision>()
  const isFiltered = Object.values(query).some(Boolean)

  return (
    <Page
      title="Decisions"
      description={`What the rules made of each tool call, and what content policies blocked. Kept for ${limits.decisionDays} days.`}
    >
      <DecisionChart />
      <DecisionFilters />
      <Loaded query={decisions}>
        {(rows) =>
          rows.length === 0 ? (
            <NothingFound isFiltered={isFiltered} hasMore={decisions.hasNextPage} />
          ) : (
            <Table
              label="Decisions"
              columns={columnsFor(setOpened)}
              rows={rows}
              rowKey={({ id }) => id}
            />
          )
        }
      </Loaded>
      <LoadMore query={decisions} label={isFiltered ? 'Search further back' : 'Show older'} />
      {opened && <DecisionDialog decision={opened} onClose={() => setOpened(undefined)} />}
    </Page>
  )
}
