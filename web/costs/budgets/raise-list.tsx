import { useState } from 'react'
import type { Raise } from '../../../lib/money/raises/schema.ts'
import { api, refresh, useAction, usePaged } from '../../api/index.ts'
import {
  Avatar,
  Button,
  Confirm,
  Failed,
  FormDialog,
  formatUsd,
  LoadMore,
  Notice,
  readUsd,
  Section,
  TextField,
  Time,
  toast,
} from '../../ui/index.ts'
import { refreshes } from './refreshes.ts'
import { pollMs } from './use-budgets.ts'
import { describeBudget, periodWords } from './words.ts'

type DialogProps = { raise: Raise; onClose(): void }

function GrantDialog({ raise, onClose }: DialogProps) {
  const { id, asker, budget, limitUsd, spentUsd, operatorCapUsd } = raise
  const [typed, setTyped] = useState('')
  const newLimitUsd = readUsd(typed) ?? ''
  // A granted request leaves the list, and takes this dialog with it.
  const grant = useAction('POST /api/raises/:id/decision', {
    refreshes,
    onSuccess: () => toast(`The limit is ${formatUsd(newLimitUsd)}. ${asker.name} will be told.`),
  })
  const effect =
    budget.scope === 'each_user'
      ? `They get a ${periodWords[budget.period]} budget of their own. The default stays as it is.`
      : `This raises ${describeBudget(budget)}, until you change it again.`
  return (
    <FormDialog
      title={`Give ${asker.name} more`}
      description={effect}
      submitLabel="Raise the limit"
      action={grant}
      onSubmit={() =>
        grant.mutate({ params: { id }, body: { action: 'grant', limitUsd: newLimitUsd } })
      }
      onClose={onClose}
    >
      <TextField
        name="limitUsd"
        label="New limit in US dollars"
        hint={`It is ${formatUsd(limitUsd)} now, of which ${formatUsd(spentUsd)} is spent.`}
        inputMode="decimal"
        required
        value={typed}
        onChange={setTyped}
      />
      {operatorCapUsd && (
        <Notice tone={Number(newLimitUsd) > Number(operatorCapUsd) ? 'warning' : 'neutral'}>
          Spending stops at the operator’s cap of {formatUsd(operatorCapUsd)} a month, whatever you
          set. Only the operator can raise that.
        </Notice>
      )}
    </FormDialog>
  )
}

function DeclineDialog({ raise: { id, asker }, onClose }: DialogProps) {
  async function decline() {
    await api('POST /api/raises/:id/decision', { params: { id }, body: { action: 'decline' } })
    await refresh('GET /api/raises')
  }
  return (
    <Confirm
      title="Decline this request?"
      confirmLabel="Decline request"
      onConfirm={decline}
      onClose={onClose}
    >
      {asker.name} will be told, and cannot ask again until the budget resets or its limit changes.
    </Confirm>
  )
}

function RaiseRow({ raise }: { raise: Raise }) {
  const { asker, askedAt, budget, limitUsd, spentUsd } = raise
  const [dialog, setDialog] = useState<'grant' | 'decline'>()
  const close = () => setDialog(undefined)
  return (
    <li className="raise-row">
      <Avatar name={asker.name} />
      <div>
        <p>
          <strong>{asker.name}</strong> asks for more of {describeBudget(budget)}
        </p>
        <p className="muted small">
          {formatUsd(spentUsd)} of {formatUsd(limitUsd)} spent · <Time at={askedAt} />
        </p>
      </div>
      <div className="row">
        <Button size="small" onClick={() => setDialog('decline')}>
          Decline
        </Button>
        <Button size="small" variant="primary" onClick={() => setDialog('grant')}>
          Raise
        </Button>
      </div>
      {dialog === 'grant' && <GrantDialog raise={raise} onClose={close} />}
      {dialog === 'decline' && <DeclineDialog raise={raise} onClose={close} />}
    </li>
  )
}

/** Takes no room while nobody is asking. */
export function RaiseList() {
  const query = usePaged('GET /api/raises', { options: { refetchInterval: pollMs } })
  if (!query.data) return query.error && <Failed error={query.error} onRetry={query.refetch} />
  if (query.data.length === 0 && !query.hasNextPage) return null

  const oldestFirst = query.data.toSorted((a, b) => a.askedAt.localeCompare(b.askedAt))
  return (
    <Section title="Requests for more">
      <ul className="budget-list">
        {oldestFirst.map((raise) => (
          <RaiseRow key={raise.id} raise={raise} />
        ))}
      </ul>
      <LoadMore query={query} />
    </Section>
  )
}
