import { useState } from 'react'
import type { EntryOperation } from '../../../lib/tools/registry/operations/schema.ts'
import { Choices, FormDialog, readUsd, TextField } from '../../ui/index.ts'
import { useEditOperation } from './use-edit-operation.ts'

type Props = { id: string; operation: EntryOperation; onClose(): void }

export function OperationDialog({ id, operation, onClose }: Props) {
  const { name, declaredWrites } = operation
  const [writes, setWrites] = useState(operation.writes)
  const [price, setPrice] = useState(operation.priceUsd ?? '')
  const edit = useEditOperation(id, name)
  const declared = ', as it declares'
  const effects = [
    {
      value: 'reads',
      label: `It only reads${declaredWrites ? '' : declared}`,
      hint: 'Calls are allowed, unless a rule says otherwise.',
    },
    {
      value: 'writes',
      label: `It writes${declaredWrites ? declared : ''}`,
      hint: 'Each call asks a person first, unless a rule says otherwise.',
    },
  ]
  const changes = { writes: writes === declaredWrites ? null : writes, priceUsd: readUsd(price) }

  return (
    <FormDialog
      title="Effect and price"
      description="They hold from the next call, for every agent."
      submitLabel="Save"
      action={edit}
      onSubmit={() => edit.mutate(changes, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Choices
        name="writes"
        label="Effect"
        options={effects}
        value={writes ? 'writes' : 'reads'}
        onChange={(effect) => setWrites(effect === 'writes')}
      />
      <TextField
        name="priceUsd"
        label="Price of a call, in US dollars"
        inputMode="decimal"
        placeholder="Free"
        hint="It counts against budgets, and shows in the costs."
        value={price}
        onChange={setPrice}
      />
    </FormDialog>
  )
}
