import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import type { Team } from '../../lib/tenants/schema.ts'
import { api, refresh } from '../api/index.ts'
import { FormDialog, TextField } from '../ui/index.ts'

/** Renames the team, or with none, creates one. */
export function TeamNameDialog({ team, onClose }: { team?: Team; onClose(): void }) {
  const [name, setName] = useState(team?.name ?? '')
  const save = useMutation({
    mutationFn: () =>
      team
        ? api('PATCH /api/teams/:id', { params: { id: team.id }, body: { name } })
        : api('POST /api/teams', { body: { name } }),
    onSuccess: () => refresh('GET /api/teams').then(onClose),
  })

  return (
    <FormDialog
      title={team ? `Rename ${team.name}` : 'New team'}
      submitLabel={team ? 'Rename' : 'Create'}
      action={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <TextField name="name" label="Name" value={name} onChange={setName} required />
    </FormDialog>
  )
}
