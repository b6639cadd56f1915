import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import type { Team } from '../../lib/tenants/schema.ts'
import { api, refresh, useAll } from '../api/index.ts'
import { useSession } from '../app/session.ts'
import { Checkbox, FormDialog, Loaded, SearchField } from '../ui/index.ts'
import { matching } from './by-name.ts'
import { mayManage } from './roles.ts'

export function TeamMembersDialog({ team, onClose }: { team: Team; onClose(): void }) {
  const session = useSession()
  const people = useAll('GET /api/people')
  const [search, setSearch] = useState('')
  const [choices, setChoices] = useState(new Map<string, boolean>())

  const save = useMutation({
    async mutationFn() {
      for (const { id, teamIds, revision } of people.data ?? []) {
        const joins = choices.get(id)
        if (joins === undefined || joins === teamIds.includes(team.id)) continue
        const changed = joins ? [...teamIds, team.id] : teamIds.filter((one) => one !== team.id)
        await api('PATCH /api/people/:id', { params: { id }, body: { teamIds: changed, revision } })
      }
    },
    onSuccess: onClose,
    onSettled: () => refresh('GET /api/people'),
  })

  return (
    <FormDialog
      title={`People in ${team.name}`}
      submitLabel="Save"
      action={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <SearchField label="Search people" value={search} onChange={setSearch} />
      <Loaded query={people}>
        {(everyone) => {
          const found = matching(everyone, search)
          if (found.length === 0) return <p className="muted">Nobody matches.</p>
          return (
            <div className="check-list">
              {found.map(({ id, name, email, role, teamIds }) => (
                <Checkbox
                  key={id}
                  label={name}
                  hint={name !== email && email}
                  disabled={!mayManage(session, role)}
                  checked={choices.get(id) ?? teamIds.includes(team.id)}
                  onChange={(checked) => setChoices(new Map(choices).set(id, checked))}
                />
              ))}
            </div>
          )
        }}
      </Loaded>
    </FormDialog>
  )
}
