import { useState } from 'react'
import type { Agent, Assignment } from '../../lib/agents/schema.ts'
import { useAction, useAll } from '../api/index.ts'
import { Checkbox, Choices, FormDialog, Loaded, SearchField, Select, toast } from '../ui/index.ts'
import { StaleNotice, withoutStale } from './stale-notice.tsx'
import { agentReads } from './use-draft-agent.ts'

const scopes = [
  { value: 'self', label: 'Only me', hint: 'Try it before you share it.' },
  { value: 'team', label: 'A team', hint: 'Whoever is in the team, now or later.' },
  { value: 'users', label: 'Chosen people', hint: 'Those whom you name.' },
  { value: 'tenant', label: 'Everyone', hint: 'All the members of this tenant.' },
] as const

const mostPeopleShown = 50

function TeamField({ value, onChange }: { value: string; onChange(teamId: string): void }) {
  return (
    <Loaded query={useAll('GET /api/teams')}>
      {(teams) => (
        <Select
          name="teamId"
          label="Team"
          required
          hint={teams.length === 0 && 'There are no teams yet. An admin can add one in Settings.'}
          options={[
            { value: '', label: 'Choose…' },
            ...teams.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          value={value}
          onChange={onChange}
        />
      )}
    </Loaded>
  )
}

function PeopleField({ value, onChange }: { value: string[]; onChange(userIds: string[]): void }) {
  const [search, setSearch] = useState('')
  const colleagues = useAll('GET /api/colleagues')
  const words = search.trim().toLowerCase()
  const found =
    colleagues.data?.filter(({ name, email }) =>
      `${name} ${email}`.toLowerCase().includes(words),
    ) ?? []

  function toggle(id: string, isChosen: boolean) {
    // Ids of people who have since left are dropped, as nobody could untick them.
    const others = value.filter(
      (other) => other !== id && colleagues.data?.some((person) => person.id === other),
    )
    onChange(isChosen ? [...others, id] : others)
  }

  return (
    <fieldset className="people-field" aria-label="People">
      <SearchField label="Search people" value={search} onChange={setSearch} />
      <Loaded query={colleagues}>
        {() => (
          <div>
            {found.slice(0, mostPeopleShown).map(({ id, name, email }) => (
              <Checkbox
                key={id}
                label={name}
                hint={name !== email && email}
                checked={value.includes(id)}
                onChange={(isChosen) => toggle(id, isChosen)}
              />
            ))}
            {found.length === 0 && <p className="muted">Nobody matches.</p>}
            {found.length > mostPeopleShown && <p className="muted">Search to find the others.</p>}
          </div>
        )}
      </Loaded>
      <p className="field-hint">{value.length} chosen</p>
    </fieldset>
  )
}

function assignmentFor(scope: Assignment['scope'], current: Assignment[]): Assignment {
  if (scope === 'self' || scope === 'tenant') return { scope }
  const blank = scope === 'team' ? { scope, teamId: '' } : { scope, userIds: [] }
  return current.find((assignment) => assignment.scope === scope) ?? blank
}

export function DeployDialog({ agent, onClose }: { agent: Agent; onClose(): void }) {
  const { id, name, revision, assignments } = agent
  const [assignment, setAssignment] = useState(
    assignmentFor(assignments.at(-1)?.scope ?? 'self', assignments),
  )
  const deploy = useAction('POST /api/agents/:id/deploy', {
    refreshes: agentReads,
    onSuccess({ version }) {
      toast(`Version ${version} of ${name} is live.`)
      onClose()
    },
  })

  return (
    <FormDialog
      title={`Deploy ${name}`}
      description="The draft becomes a fixed version, which new messages use at once."
      submitLabel="Deploy"
      action={withoutStale(deploy)}
      onSubmit={() => deploy.mutate({ params: { id }, body: { ...assignment, revision } })}
      onClose={onClose}
    >
      <StaleNotice action={deploy} />
      <Choices
        name="scope"
        label="Who may use it"
        options={scopes}
        value={assignment.scope}
        onChange={(scope) => setAssignment(assignmentFor(scope, assignments))}
      />
      {assignment.scope === 'team' && (
        <TeamField
          value={assignment.teamId}
          onChange={(teamId) => setAssignment({ scope: 'team', teamId })}
        />
      )}
      {assignment.scope === 'users' && (
        <PeopleField
          value={assignment.userIds}
          onChange={(userIds) => setAssignment({ scope: 'users', userIds })}
        />
      )}
    </FormDialog>
  )
}
