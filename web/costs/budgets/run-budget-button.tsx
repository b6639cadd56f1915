import { Wallet } from 'lucide-react'
import { useState } from 'react'
import { Button } from '../../ui/index.ts'
import { BudgetDialog } from './budget-dialog.tsx'
import { useBudgets } from './use-budgets.ts'

/** Finance has no list of other people's runs, so a run's budget is set where the run is shown. */
export function RunBudgetButton({ runId }: { runId: string }) {
  const [isOpen, setIsOpen] = useState(false)
  const budgets = useBudgets().data
  const budget = budgets?.find(({ scope }) => scope.kind === 'run' && scope.id === runId)
  return (
    <>
      <Button icon={Wallet} disabled={!budgets} onClick={() => setIsOpen(true)}>
        {budget ? 'Change its budget' : 'Set a budget'}
      </Button>
      {isOpen && (
        <BudgetDialog
          budget={budget}
          initial={{ kind: 'run', ownerId: runId }}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  )
}
