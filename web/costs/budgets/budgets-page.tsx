import './budgets.css'
import { Plus } from 'lucide-react'
import { useState } from 'react'
import type { BudgetScopeKind } from '../../../lib/kernel/schema.ts'
import type { Budget } from '../../../lib/money/budgets/schema.ts'
import { useApi } from '../../api/index.ts'
import { Button, Loaded, Notice, Page, SearchField, Section } from '../../ui/index.ts'
import { skillLabel } from '../skill-label.ts'
import { BudgetLegend, shareSpent } from './budget-bar.tsx'
import { BudgetDialog } from './budget-dialog.tsx'
import { BudgetRow } from './budget-row.tsx'
import { RaiseList } from './raise-list.tsx'
import { TimeZoneSection } from './time-zone-section.tsx'
import { pollMs, useBudgets, useExpected } from './use-budgets.ts'
import { scopeNouns } from './words.ts'

const mostWithoutSearch = 8

const shareOf = ({ spentUsd, limitUsd }: Budget) => shareSpent(spentUsd ?? '0', limitUsd ?? '0')
const isDefault = ({ scope }: Budget) => scope.kind === 'each_user' || scope.kind === 'each_run'

function Budgets({ budgets, onAdd }: { budgets: Budget[]; onAdd(kind: BudgetScopeKind): void }) {
  const [search, setSearch] = useState('')
  const expectedOf = useExpected()
  const waits = useApi('GET /api/budget-waits', { options: { refetchInterval: pollMs } }).data
  const list = (shown: Budget[], whenEmpty?: string) => (
    <ul className="budget-list">
      {shown.map((budget) => (
        <BudgetRow
          key={budget.id}
          budget={budget}
          expectedUsd={expectedOf(budget.id)}
          waitingRuns={waits?.budgets.find(({ budgetId }) => budgetId === budget.id)?.runs ?? 0}
        />
      ))}
      {shown.length === 0 && <li className="muted">{whenEmpty}</li>}
    </ul>
  )

  const owned = budgets.filter((budget) => budget.scope.kind !== 'tenant' && !isDefault(budget))
  const words = search.trim().toLowerCase()
  const found = owned
    .filter(({ name, scope }) =>
      `${skillLabel(name)} ${scopeNouns[scope.kind]}`.toLowerCase().includes(words),
    )
    .sort((a, b) => shareOf(b) - shareOf(a))
  const searchField = (owned.length > mostWithoutSearch || search) && (
    <SearchField label="Search budgets" value={search} onChange={setSearch} />
  )
  const addDefault = (
    <Button size="small" onClick={() => onAdd('each_user')}>
      Add a default
    </Button>
  )

  return (
    <>
      {waits?.hasMore && (
        <Notice tone="warning">More runs are waiting than are counted here.</Notice>
      )}
      <Section title="Organisation" actions={<BudgetLegend />}>
        {list(budgets.filter(({ scope }) => scope.kind === 'tenant'))}
      </Section>
      <Section
        title="Teams, people, keys, agents and skills"
        description={owned.length > 1 && 'The fullest come first.'}
        actions={searchField}
      >
        {list(found, words ? 'Nothing matches.' : 'None has a budget of its own yet.')}
      </Section>
      <Section
        title="Defaults"
        description="One amount for every person, or for every run."
        actions={addDefault}
      >
        {list(budgets.filter(isDefault), 'There is no default yet.')}
      </Section>
    </>
  )
}

export function BudgetsPage() {
  const query = useBudgets()
  const [newKind, setNewKind] = useState<BudgetScopeKind>()
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setNewKind('team')}>
      New budget
    </Button>
  )
  return (
    <Page
      title="Budgets"
      description="A call is made only if every budget that covers it has room."
      actions={add}
    >
      <RaiseList />
      <Loaded query={query}>{(budgets) => <Budgets budgets={budgets} onAdd={setNewKind} />}</Loaded>
      <TimeZoneSection />
      {newKind && (
        <BudgetDialog initial={{ kind: newKind }} onClose={() => setNewKind(undefined)} />
      )}
    </Page>
  )
}
