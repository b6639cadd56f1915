import { Delegate } from '../../lib/agents/delegation/schema.ts'
import type { Agent } from '../../lib/agents/schema.ts'
import { limits } from '../../lib/kernel/limits.ts'
import { useAll } from '../api/index.ts'
import { Loaded, Select } from '../ui/index.ts'
import { isDeployed } from './agent-status.tsx'
import { RowList } from './row-list.tsx'

const modes = [
  { value: 'immediate', label: 'Immediate: wait for the result' },
  { value: 'deferred', label: 'Deferred: report back later' },
] as const

type Props = { ownId?: string; value: Delegate[]; onChange(delegates: Delegate[]): void }

function Rows({ agents, value, onChange }: Props & { agents: Agent[] }) {
  const free = agents.filter(({ id }) => !value.some(({ agentId }) => agentId === id))
  const next = free.find(({ origin }) => origin !== 'chat') ?? free[0]
  const hasRoom = next && value.length < limits.delegatesPerAgent

  return (
    <RowList<Delegate>
      noun="delegate"
      rows={value}
      blank={hasRoom ? Delegate.parse({ agentId: next.id, mode: 'immediate' }) : undefined}
      onChange={onChange}
    >
      {(delegate, replace, index) => {
        const chosen = agents.find(({ id }) => id === delegate.agentId)
        const choices = agents.filter((agent) => agent === chosen || free.includes(agent))
        return (
          <>
            <Select
              name={`delegates.${index}.agentId`}
              label="Agent"
              hideLabel
              hint={chosen && !isDeployed(chosen) && 'Not deployed. Deploy it before this agent.'}
              options={choices.map(({ id, name }) => ({ value: id, label: name }))}
              value={delegate.agentId}
              onChange={(agentId) => replace({ ...delegate, agentId })}
            />
            <Select
              name={`delegates.${index}.mode`}
              label="Mode"
              hideLabel
              options={modes}
              value={delegate.mode}
              onChange={(mode) => replace({ ...delegate, mode })}
            />
          </>
        )
      }}
    </RowList>
  )
}

export function DelegatesField(props: Props) {
  const drafts = useAll('GET /api/drafts')
  return (
    <Loaded query={drafts}>
      {(agents) => <Rows {...props} agents={agents.filter(({ id }) => id !== props.ownId)} />}
    </Loaded>
  )
}
