import '../../people/people.css'
import { useState } from 'react'
import { useRouter } from 'wouter'
import { useAction, useAll, useApi } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import { matching } from '../../people/by-name.ts'
import { Checkbox, CopyField, FormDialog, Loaded, SearchField, toast } from '../../ui/index.ts'

type Colleague = { id: string; name: string; email: string }

type ListProps = {
  colleagues: Colleague[]
  readerIds: string[]
  chosenIds: string[]
  onChange(ids: string[]): void
}

const mostShown = 50

function ColleagueList({ colleagues, readerIds, chosenIds, onChange }: ListProps) {
  const [search, setSearch] = useState('')
  if (colleagues.length === 0) return <p className="muted">Nobody else is here yet.</p>

  const readsNow = ({ id }: Colleague) => Number(readerIds.includes(id))
  const found = matching(colleagues, search).toSorted((a, b) => readsNow(b) - readsNow(a))
  return (
    <>
      <SearchField label="Search colleagues" autoFocus value={search} onChange={setSearch} />
      <div className="check-list">
        {found.slice(0, mostShown).map(({ id, name, email }) => (
          <Checkbox
            key={id}
            label={name}
            hint={name !== email && email}
            checked={chosenIds.includes(id)}
            onChange={(checked) =>
              onChange(checked ? [...chosenIds, id] : chosenIds.filter((other) => other !== id))
            }
          />
        ))}
        {found.length === 0 && <p className="muted">Nobody matches.</p>}
        {found.length > mostShown && <p className="muted small">Search to find the others.</p>}
      </div>
    </>
  )
}

export function ShareDialog({ runId, onClose }: { runId: string; onClose(): void }) {
  const params = { id: runId }
  const me = useSession()
  const address = `${location.origin}${useRouter().base}/runs/${runId}`
  const people = useAll('GET /api/colleagues')
  const shares = useApi('GET /api/runs/:id/shares', { params, options: { gcTime: 0 } })
  const [chosenIds, setChosenIds] = useState<string[]>()
  const save = useAction('PUT /api/runs/:id/shares', {
    onSuccess({ readers }) {
      toast(readers.length === 0 ? 'Only you can see this run.' : 'The run is shared.')
      onClose()
    },
  })

  // Someone who has left since is still listed, so that their share can be taken away.
  const withFormer = (present: Colleague[], readers: Omit<Colleague, 'email'>[]) => [
    ...present.filter(({ id }) => id !== me.id),
    ...readers
      .filter(({ id }) => !present.some((person) => person.id === id))
      .map((reader) => ({ ...reader, email: '' })),
  ]

  return (
    <FormDialog
      title="Share this run"
      description="Those you choose can read all of it, down to each step, and change nothing."
      submitLabel="Save"
      action={save}
      onSubmit={() =>
        chosenIds ? save.mutate({ params, body: { personIds: chosenIds } }) : onClose()
      }
      onClose={onClose}
    >
      <Loaded query={shares}>
        {({ readers }) => (
          <Loaded query={people}>
            {(present) => (
              <ColleagueList
                colleagues={withFormer(present, readers)}
                readerIds={readers.map(({ id }) => id)}
                chosenIds={chosenIds ?? readers.map(({ id }) => id)}
                onChange={setChosenIds}
              />
            )}
          </Loaded>
        )}
      </Loaded>
      <CopyField text={address} label="Copy the run’s address" />
    </FormDialog>
  )
}
