import { useState } from 'react'
import type { Agent, Assignment } from '../../lib/agents/schema.ts'
import { useAction, useAll } from '../api/index.ts'
import { Choices, FormDialog, Loaded, Notice, Select, toast } from '../ui/index.ts'
import { isDeployed } from './agent-status.tsx'
import { CheckList } from './controls/check-list.tsx'
import { StaleNotice, withoutStale } from './stale-notice.tsx'
import { agentReads } from './use-draft-agent.ts'

const scopes = [
  { value: 'self', label: 'Only me', hint: 'Try it before you share it.' },
  { value: 'team', label: 'A team', hint: 'Whoever is in the team, now or later.' },
  { value: 'users', label: 'Chosen people', hint: 'Those whom you name.' },
  { value: 'tenant', label: 'Everyone', hint: 'All the members of this tenant.' },
] as const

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

function PeopleField(field: { value: string[]; onChange(userIds: string[]): void }) {
  return (
    <Loaded query={useAll('GET /api/colleagues')}>
      {(people) => {
        const options = people.map(({ id, name, email }) => ({
          value: id,
          label: name,
          hint: name === email ? undefined : email,
        }))
        return <CheckList {...field} name="userIds" label="People" options={options} />
      }}
    </Loaded>
  )
}

/** A caller's edges are checked when that caller is deployed, not when this agent is. */
function CallersNote({ id }: { id: string }) {
  const { data: dependents = [] } = useAll('GET /api/agents/:id/dependents', { params: { id } })
  const names = dependents.filter((caller) => caller.isDeployed).map(({ name }) => name)
  if (names.length === 0) return null
  return (
    <p className="muted small">
      {new Intl.ListFormat('en-GB').format(names)} will call this version from now on. Keep the
      skills and inputs that such calls rely on, and a scope that includes their users.
    </p>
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
      {isDeployed(agent) && !agent.published && (
        <Notice>Deploying publishes it again, so that other agents can call it.</Notice>
      )}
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
      <CallersNote id={id} />
    </FormDialog>
  )
}
