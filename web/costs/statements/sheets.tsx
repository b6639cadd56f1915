import type { ReactNode } from 'react'
import type {
  Statement,
  StatementLine,
  TeamStatement,
} from '../../../lib/money/statements/schema.ts'
import { Badge, formatUsd, nameOfZone } from '../../ui/index.ts'
import { describePeriod } from '../periods.ts'
import { skillLabel } from '../skill-label.ts'
import { type AmountRow, AmountsTable } from './amounts-table.tsx'
import { inDollars, nameOfMonth } from './wording.ts'

type SheetProps = { statement: Statement; title: string; amountUsd: string; children: ReactNode }

function describeState({ closedAt, timeZone }: Statement) {
  if (!closedAt) return 'Not closed: these figures may still change.'
  const day = new Intl.DateTimeFormat('en', { dateStyle: 'long', timeZone })
  return `Closed on ${day.format(new Date(closedAt))}.`
}

/** One page on paper, which says all that its reader needs without the others. */
function Sheet({ statement, title, amountUsd, children }: SheetProps) {
  return (
    <section className="card sheet" aria-label={title}>
      <header>
        <div>
          <p className="muted small">
            {statement.organisation} · {nameOfMonth(statement.month)}
          </p>
          <h2>{title}</h2>
        </div>
        {statement.draft && <Badge tone="warning">Draft</Badge>}
        <p className="sheet-total">{inDollars(amountUsd)}</p>
      </header>
      {children}
      <p className="muted small">
        {describeState(statement)} Amounts are in US dollars, for {describePeriod(statement)} in{' '}
        {nameOfZone(statement.timeZone)}. Each is within a cent of the exact cost, and they sum to
        the total.
      </p>
    </section>
  )
}

function rowOf(line: StatementLine): AmountRow {
  const { name, purpose, correctedMonth } = line
  const notes = [purpose, correctedMonth && `corrects ${nameOfMonth(correctedMonth)}`]
  const label = (
    <>
      {skillLabel(name)}
      <span className="muted">{notes.map((note) => note && ` · ${note}`)}</span>
    </>
  )
  return { ...line, label }
}

function groupWork(work: StatementLine[]) {
  const booked = work.filter(({ correctedMonth }) => !correctedMonth)
  return [
    { heading: 'Skills', lines: booked.filter(({ kind }) => kind === 'skill') },
    { heading: 'Work of no skill', lines: booked.filter(({ kind }) => kind === 'agent') },
    { heading: 'Corrections', lines: work.filter(({ correctedMonth }) => correctedMonth) },
  ].map(({ heading, lines }) => ({ heading, rows: lines.map(rowOf) }))
}

export function TeamSheet({ statement, team }: { statement: Statement; team: TeamStatement }) {
  const [tags, models] = [[{ rows: team.tags.map(rowOf) }], [{ rows: team.models.map(rowOf) }]]
  return (
    <Sheet statement={statement} title={team.name} amountUsd={team.amountUsd}>
      <AmountsTable caption="By work" noun="Work" groups={groupWork(team.work)} total={team} />
      <div className="sheet-pair">
        <AmountsTable caption="By tag" noun="Tag" groups={tags} total={team} />
        <AmountsTable
          caption="By model or tool"
          noun="Model or tool"
          groups={models}
          total={team}
        />
      </div>
      {team.estimatedUsd !== '0' && (
        <p className="muted small">
          {formatUsd(team.estimatedUsd)} of this is estimated: those calls ended without a token
          count, and were booked at their worst case.
        </p>
      )}
    </Sheet>
  )
}

export function SummarySheet({ statement }: { statement: Statement }) {
  const rows = statement.teams.map((team) => ({ ...team, label: team.name }))
  return (
    <Sheet statement={statement} title="All teams" amountUsd={statement.amountUsd}>
      <AmountsTable caption="By team" noun="Team" groups={[{ rows }]} total={statement} />
    </Sheet>
  )
}
