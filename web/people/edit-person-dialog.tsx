import { useState } from 'react'
import type { Person } from '../../lib/tenants/schema.ts'
import { refresh, useAction } from '../api/index.ts'
import { useSession } from '../app/session.ts'
import { Choices, FormDialog, TextField, toast } from '../ui/index.ts'
import { roleOptionsFor } from './roles.ts'
import { TeamPicker } from './team-picker.tsx'

export function EditPersonDialog({ person, onClose }: { person: Person; onClose(): void }) {
  const roles = roleOptionsFor(useSession())
  const [name, setName] = useState(person.name === person.email ? '' : person.name)
  const [role, setRole] = useState(person.role)
  const [teamIds, setTeamIds] = useState(person.teamIds)

  const edit = useAction('PATCH /api/people/:id', {
    refreshes: ['GET /api/people', 'GET /api/me'],
    onSuccess() {
      toast('Saved')
      onClose()
    },
    // If the revision was stale, opening the dialog again then starts from the new one.
    onError: () => refresh('GET /api/people'),
  })
  const body = { name: name.trim() || undefined, role, teamIds, revision: person.revision }

  return (
    <FormDialog
      title={`Edit ${person.email}`}
      description="Keys that they own lose any right that they lose."
      submitLabel="Save"
      action={edit}
      onSubmit={() => edit.mutate({ params: { id: person.id }, body })}
      onClose={onClose}
    >
      <TextField
        name="name"
        label="Name"
        value={name}
        onChange={setName}
        required={person.name !== person.email}
      />
      <Choices name="role" label="Role" value={role} options={roles} onChange={setRole} />
      <TeamPicker teamIds={teamIds} onChange={setTeamIds} />
    </FormDialog>
  )
}
