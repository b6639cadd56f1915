import { useState } from 'react'
import type { CallDetail } from '../../../lib/money/corrections/schema.ts'
import { newIdempotencyKey, queryClient, useAction, useAll } from '../../api/index.ts'
import { FormDialog, Select, TextField, toast } from '../../ui/index.ts'
import { formatPrice } from '../settings/token-kinds.ts'

/** The present owner is among them even if it has been deleted. */
function optionsOf(
  none: string,
  present: CallDetail['team'],
  choices: { id: string; name: string }[] = [],
) {
  const options = choices
    .map(({ id, name }) => ({ value: id, label: name }))
    .toSorted((one, other) => one.label.localeCompare(other.label))
  const isListed = present.key === null || choices.some(({ id }) => id === present.key)
  const unlisted = isListed ? [] : [{ value: present.key ?? '', label: present.label }]
  return [{ value: '', label: none }, ...unlisted, ...options]
}

export function MoveCostDialog({ call, onClose }: { call: CallDetail; onClose(): void }) {
  const teams = useAll('GET /api/teams').data
  const tags = useAll('GET /api/tags').data
  const [teamId, setTeamId] = useState(call.team.key ?? '')
  const [tagId, setTagId] = useState(call.tag.key ?? '')
  const [reason, setReason] = useState('')
  const [{ revision, key }] = useState(() => ({ ...call, key: newIdempotencyKey() }))
  const move = useAction('POST /api/costs/calls/:id/corrections', {
    onSuccess() {
      // Any figure on the screen may have changed.
      void queryClient.invalidateQueries()
      toast('The cost is moved.')
      onClose()
    },
  })
  const body = { teamId: teamId || null, tagId: tagId || null, reason, revision }
  const headers = { 'Idempotency-Key': key }

  return (
    <FormDialog
      title={`Move ${formatPrice(call.costUsd)}`}
      description="A credit and a charge of this amount are booked today. The total does not change, and nor does a closed month."
      submitLabel="Move the cost"
      action={move}
      onSubmit={() => move.mutate({ params: { id: call.id }, body, headers })}
      onClose={onClose}
    >
      <Select
        name="teamId"
        label="Team"
        options={optionsOf('No team', call.team, teams)}
        value={teamId}
        onChange={setTeamId}
      />
      <Select
        name="tagId"
        label="Tag"
        options={optionsOf('No tag', call.tag, tags)}
        value={tagId}
        onChange={setTagId}
      />
      <TextField
        name="reason"
        label="Reason"
        hint="It stays in the ledger."
        required
        maxLength={500}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  )
}
