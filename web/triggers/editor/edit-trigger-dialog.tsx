import { useState } from 'react'
import type { Trigger } from '../../../lib/channels/triggers/schema.ts'
import { useAction } from '../../api/index.ts'
import { toast } from '../../ui/index.ts'
import { refreshes } from '../refreshes.ts'
import { TriggerForm } from './trigger-form.tsx'

export function EditTriggerDialog({ trigger, onClose }: { trigger: Trigger; onClose(): void }) {
  // The page goes on reading the trigger. The edit is based on what the form was filled from.
  const [saved] = useState(trigger)
  const { id, revision } = saved
  const edit = useAction('PATCH /api/triggers/:id', {
    refreshes,
    onSuccess({ name }) {
      toast(`Saved ${name}`)
      onClose()
    },
  })
  return (
    <TriggerForm
      title={`Edit ${saved.name}`}
      submitLabel="Save"
      saved={saved}
      action={edit}
      onSubmit={(fields) => edit.mutate({ params: { id }, body: { ...fields, revision } })}
      onClose={onClose}
    />
  )
}
