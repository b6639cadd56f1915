import { Users } from 'lucide-react'
import type { Budget } from '../../../lib/money/budgets/schema.ts'
import { usePaged } from '../../api/index.ts'
import { Dialog, Empty, formatUsd, Loaded, LoadMore, Usd } from '../../ui/index.ts'
import { BudgetBar } from './budget-bar.tsx'
import { periodWords } from './words.ts'

/** How each person stands under a default. */
export function PeopleDialog({ budget, onClose }: { budget: Budget; onClose(): void }) {
  const query = usePaged('GET /api/budgets/:id/people', { params: { id: budget.id } })
  return (
    <Dialog title={`Each person’s ${periodWords[budget.period]} budget`} wide onClose={onClose}>
      <Loaded query={query}>
        {(people) =>
          people.length === 0 ? (
            <Empty icon={Users} title="Nobody has spent anything in this period" />
          ) : (
            <ul className="budget-list">
              {people
                .toSorted((a, b) => Number(b.spentUsd) - Number(a.spentUsd))
                .map(({ id, name, spentUsd, heldUsd, limitUsd, ownBudgetId }) => (
                  <li key={id} className="budget-row">
                    <div className="budget-name">
                      <strong className="truncate">{name}</strong>
                      {ownBudgetId && <span className="muted small">Has their own budget</span>}
                    </div>
                    <p className="budget-amounts">
                      <Usd amount={spentUsd} />{' '}
                      {limitUsd && <span className="muted">of {formatUsd(limitUsd)}</span>}
                    </p>
                    {limitUsd && <BudgetBar {...{ limitUsd, spentUsd, heldUsd }} />}
                  </li>
                ))}
            </ul>
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Dialog>
  )
}
