import { useState } from 'react'
import type { BudgetView } from '../../lib/money/schema.ts'
import { useApi } from '../api/index.ts'
import { Badge, Button, Loaded, Usd } from '../ui/index.ts'
import { BudgetDialog } from './budget-dialog.tsx'

const day = new Intl.DateTimeFormat(undefined, { month: 'long', day: 'numeric', timeZone: 'UTC' })

const refreshMs = 15_000

function shareOf(amount: string, limit: string) {
  return Number(limit) === 0 ? 1 : Math.min(Number(amount) / Number(limit), 1)
}

function Meter({ budget, limitUsd }: { budget: BudgetView; limitUsd: string }) {
  const spent = shareOf(budget.spentUsd, limitUsd)
  const held = Math.min(shareOf(budget.heldUsd, limitUsd), 1 - spent)
  const isTight = spent >= 0.8
  const used = spent > 0 && spent < 0.01 ? '<1% used' : `${Math.floor(spent * 100)}% used`
  return (
    <>
      <div className="meter" data-tone={isTight ? 'warning' : 'accent'} aria-hidden>
        {spent > 0 && <span className="meter-spent" style={{ width: `${spent * 100}%` }} />}
        {held > 0 && <span className="meter-held" style={{ width: `${held * 100}%` }} />}
      </div>
      <p className="row">
        <Badge tone={isTight ? 'warning' : 'neutral'}>{used}</Badge>
        <span className="muted small">
          <Usd amount={budget.heldUsd} /> held for calls in progress · resets{' '}
          {day.format(new Date(budget.resetsAt))}
        </span>
      </p>
    </>
  )
}

export function BudgetCard() {
  const [isEditing, setIsEditing] = useState(false)
  const query = useApi('GET /api/budgets/tenant', { options: { refetchInterval: refreshMs } })
  return (
    <section className="card figure" aria-label="Monthly budget">
      <h2>Monthly budget</h2>
      <Loaded query={query}>
        {(budget) => (
          <>
            <Button size="small" onClick={() => setIsEditing(true)}>
              {budget.limitUsd === null ? 'Set a limit' : 'Change the limit'}
            </Button>
            <p className="figure-amount">
              <Usd amount={budget.spentUsd} />{' '}
              <span>
                {budget.limitUsd === null ? (
                  'this month'
                ) : (
                  <>
                    of <Usd amount={budget.limitUsd} />
                  </>
                )}
              </span>
            </p>
            {budget.limitUsd === null ? (
              <p className="muted small">
                There is no limit. With one, no call is made that could exceed it.
              </p>
            ) : (
              <Meter budget={budget} limitUsd={budget.limitUsd} />
            )}
            {isEditing && <BudgetDialog budget={budget} onClose={() => setIsEditing(false)} />}
          </>
        )}
      </Loaded>
    </section>
  )
}
