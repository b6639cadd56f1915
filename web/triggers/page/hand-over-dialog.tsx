import { useState } from 'react'
import type { Trigger } from '../../../lib/channels/triggers/schema.ts'
import { useAction, useAll } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import { sortedByName } from '../../people/by-name.ts'
import { FormDialog, Loaded, Select, toast } from '../../ui/index.ts'
import { refreshes } from '../refreshes.ts'

export function HandOverDialog({ trigger, onClose }: { trigger: Trigger; onClose(): void }) {
  const { id, name, owner, webhook } = trigger
  const session = useSession()
  const people = useAll('GET /api/people')
  const [ownerId, setOwnerId] = useState(owner.id === session.id ? '' : session.id)
  const transfer = useAction('POST /api/triggers/:id/transfer', {
    refreshes,
    onSuccess({ owner: heir }) {
      toast(`${name} now belongs to ${heir.name}`)
      onClose()
    },
  })

  const heirs = sortedByName(people.data ?? [])
    .filter(
      (person) => person.id !== owner.id && ['builder', 'admin', 'owner'].includes(person.role),
    )
    .map((person) => ({ value: person.id, label: person.name }))
  return (
    <FormDialog
      title={`Hand over ${name}`}
      submitLabel="Hand over"
      action={transfer}
      onSubmit={() => transfer.mutate({ params: { id }, body: { ownerId } })}
      onClose={onClose}
    >
      <p className="muted">
        It will run with the new owner’s rights, so it stays paused until they resume it.
        {webhook && ' Its secret stops working, and they make a new one.'}
      </p>
      <Loaded query={people}>
        {() => (
          <Select
            name="ownerId"
            label="New owner"
            required
            options={[{ value: '', label: 'Choose…', disabled: true }, ...heirs]}
            value={ownerId}
            onChange={setOwnerId}
          />
        )}
      </Loaded>
    </FormDialog>
  )
}
