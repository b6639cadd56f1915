import { useState } from 'react'
import type { BudgetView } from '../../lib/money/schema.ts'
import { api, hasCode, useAction } from '../api/index.ts'
import { FormDialog, formatUsd, Notice, readUsd, TextField, toast } from '../ui/index.ts'

export function BudgetDialog({ budget, onClose }: { budget: BudgetView; onClose(): void }) {
  // The page rereads the budget. The revision that we send is the one that this dialog has shown.
  const [seen, setSeen] = useState(budget)
  const [typed, setTyped] = useState(budget.limitUsd ?? '')
  const save = useAction('PUT /api/budgets/tenant', {
    refreshes: ['GET /api/budgets/tenant'],
    onSuccess({ limitUsd }) {
      toast(
        limitUsd === null ? 'The limit is lifted.' : `The limit is ${formatUsd(limitUsd)} a month.`,
      )
      onClose()
    },
    async onError(error) {
      if (hasCode(error, 'stale_revision')) setSeen(await api('GET /api/budgets/tenant'))
    },
  })

  const limitUsd = readUsd(typed)
  const isStale = hasCode(save.error, 'stale_revision')
  return (
    <FormDialog
      title="Monthly budget"
      description="For all the tenant’s model calls in a calendar month, in UTC."
      submitLabel="Save"
      action={{ isPending: save.isPending, error: isStale ? null : save.error }}
      onSubmit={() => save.mutate({ body: { limitUsd, revision: seen.revision } })}
      onClose={onClose}
    >
      {isStale && (
        <Notice tone="warning" title="Someone else has changed the limit">
          It is now {seen.limitUsd === null ? 'lifted' : formatUsd(seen.limitUsd)}. Save again to
          replace that.
        </Notice>
      )}
      <TextField
        name="limitUsd"
        label="Limit in US dollars"
        hint="Leave it empty for no limit."
        inputMode="decimal"
        placeholder="No limit"
        value={typed}
        onChange={setTyped}
      />
      {limitUsd !== null && Number(limitUsd) <= Number(budget.spentUsd) && (
        <Notice tone="warning">
          {formatUsd(budget.spentUsd)} is already spent, so this stops every agent until next month.
        </Notice>
      )}
    </FormDialog>
  )
}
