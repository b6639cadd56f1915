import { useState } from 'react'
import { Link } from 'wouter'
import type { Budget } from '../../lib/money/budgets/schema.ts'
import { Button, formatUsd, Loaded, Usd } from '../ui/index.ts'
import { BudgetBar, shareSpent, UsedBadge } from './budgets/budget-bar.tsx'
import { BudgetDialog } from './budgets/budget-dialog.tsx'
import { bindingLimitOf } from './budgets/budget-row.tsx'
import { useBudgets, useExpected } from './budgets/use-budgets.ts'
import { formatReset } from './budgets/words.ts'

function Standing({ budget, limitUsd }: { budget: Budget; limitUsd: string }) {
  const { id, heldUsd, resetsAt } = budget
  const spentUsd = budget.spentUsd ?? '0'
  const expectedUsd = useExpected()(id)
  const share = shareSpent(spentUsd, limitUsd)
  const facts = [
    limitUsd !== budget.limitUsd && 'The operator’s cap',
    Number(heldUsd) > 0 && `${formatUsd(heldUsd ?? '0')} held`,
    resetsAt && `Resets ${formatReset(resetsAt)}`,
  ]
  return (
    <>
      <BudgetBar {...{ limitUsd, spentUsd, heldUsd, expectedUsd }} />
      <p className="budget-facts">
        <UsedBadge share={share} />
        <span className="muted small">
          {facts.filter(Boolean).join(' · ')} · <Link href="/costs/budgets">All budgets</Link>
        </span>
      </p>
    </>
  )
}

function MonthlyBudget({ budget }: { budget: Budget }) {
  const [isEditing, setIsEditing] = useState(false)
  const limitUsd = bindingLimitOf(budget)
  return (
    <>
      <Button size="small" onClick={() => setIsEditing(true)}>
        {budget.limitUsd === null ? 'Set a limit' : 'Change the limit'}
      </Button>
      <p className="figure-amount">
        <Usd amount={budget.spentUsd ?? '0'} />{' '}
        <span>{limitUsd === null ? 'this month' : `of ${formatUsd(limitUsd)}`}</span>
      </p>
      {limitUsd === null ? (
        <p className="muted small">
          There is no limit. With one, no call is made that could exceed it.
        </p>
      ) : (
        <Standing budget={budget} limitUsd={limitUsd} />
      )}
      {isEditing && <BudgetDialog budget={budget} onClose={() => setIsEditing(false)} />}
    </>
  )
}

export function BudgetCard() {
  const query = useBudgets()
  return (
    <section className="card figure" aria-label="Monthly budget">
      <h2>Monthly budget</h2>
      <Loaded query={query}>{([budget]) => budget && <MonthlyBudget budget={budget} />}</Loaded>
    </section>
  )
}
