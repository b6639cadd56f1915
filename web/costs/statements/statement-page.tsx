import './statements.css'
import { Printer, ReceiptText } from 'lucide-react'
import { useState } from 'react'
import { useParams } from 'wouter'
import { Month, type Statement } from '../../../lib/money/statements/schema.ts'
import { download, useApi } from '../../api/index.ts'
import { Button, Empty, Loaded, MenuItem, Notice, Page, Select } from '../../ui/index.ts'
import { CloseButton } from './close-button.tsx'
import { ExportMenu } from './export-menu.tsx'
import { SummarySheet, TeamSheet } from './sheets.tsx'
import { nameOfMonth } from './wording.ts'

const back = { href: '/costs/statements', label: 'Statements' }

const files = [
  { label: 'Statement as CSV', query: { by: 'work' } },
  { label: 'Statement as CSV, decimal commas', query: { by: 'work', decimal: 'comma' } },
] as const

const draftNotes = {
  running: 'The month is still running. It can be closed once it has ended.',
  ended: 'The month has ended. Close it to freeze these figures and names.',
}

function Actions({ statement }: { statement: Statement }) {
  const { month, from, to } = statement
  return (
    <>
      <ExportMenu query={{ from, to }}>
        {files.map(({ label, query }) => (
          <MenuItem
            key={label}
            onSelect={() =>
              download('GET /api/statements/:month/export', { params: { month }, query })
            }
          >
            {label}
          </MenuItem>
        ))}
        <hr />
      </ExportMenu>
      <Button icon={Printer} onClick={() => window.print()}>
        Print
      </Button>
      <CloseButton summary={statement} />
    </>
  )
}

function Sheets({ statement }: { statement: Statement }) {
  const [shown, setShown] = useState('all')
  const teams = statement.teams.map((team) => ({ team, value: team.teamId ?? 'none' }))
  const options = teams.map(({ team, value }) => ({ value, label: team.name }))

  return (
    <>
      {statement.state !== 'closed' && (
        <Notice tone="warning" title="This is a draft">
          {draftNotes[statement.state]}
        </Notice>
      )}
      {teams.length === 0 && <Empty icon={ReceiptText} title="Nothing was spent in this month" />}
      {teams.length > 1 && (
        <div className="sheet-picker">
          <Select
            name="team"
            label="Show and print"
            options={[{ value: 'all', label: 'All teams' }, ...options]}
            value={shown}
            onChange={setShown}
          />
        </div>
      )}
      {shown === 'all' && teams.length > 1 && <SummarySheet statement={statement} />}
      {teams
        .filter(({ value }) => shown === 'all' || shown === value)
        .map(({ team, value }) => (
          <TeamSheet key={value} statement={statement} team={team} />
        ))}
    </>
  )
}

export function StatementPage() {
  const { month = '' } = useParams()
  const statement = useApi('GET /api/statements/:month', { params: { month } })
  const title = Month.safeParse(month).success ? `Statement for ${nameOfMonth(month)}` : 'Statement'
  return (
    <Page
      title={title}
      back={back}
      actions={statement.data && <Actions statement={statement.data} />}
    >
      <Loaded query={statement}>{(loaded) => <Sheets key={month} statement={loaded} />}</Loaded>
    </Page>
  )
}
