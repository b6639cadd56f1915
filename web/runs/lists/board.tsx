import { X } from 'lucide-react'
import { useAll } from '../../api/index.ts'
import { sortedByName } from '../../people/by-name.ts'
import { Button, SearchField, Select } from '../../ui/index.ts'
import { BoardColumns } from './board-columns.tsx'
import { periods, useBoardFilter } from './use-board-filter.ts'
import { useHoursAgo, useJobs } from './use-jobs.ts'

function AgentFilter(props: { value: string; onChange(id: string): void }) {
  const agents = sortedByName(useAll('GET /api/agents').data ?? [])
  const options = agents.map(({ id, name }) => ({ value: id, label: name }))
  const all = { value: '', label: 'All agents' }
  return <Select name="agentId" label="Agent" hideLabel options={[all, ...options]} {...props} />
}

/** Runs by status. The period is when they ended: an open run is shown however old it is. */
export function Board({ agentId }: { agentId?: string }) {
  const filter = useBoardFilter()
  const { q, triggerId, period, set } = filter
  const wanted = { q, triggerId, agentId: agentId ?? filter.agentId }
  const ended = { ...wanted, since: useHoursAgo(period.hours) }
  const open = useJobs({ status: 'open', ...wanted })
  const succeeded = useJobs({ status: 'succeeded', ...ended })
  const failed = useJobs({ status: 'failed', ...ended })
  const cancelled = useJobs({ status: 'cancelled', ...ended })

  return (
    <div className="board stack">
      <search className="board-filters">
        <SearchField
          label="Search runs"
          maxLength={200}
          value={filter.typed}
          onChange={filter.setTyped}
        />
        {!agentId && <AgentFilter value={filter.agentId} onChange={(id) => set('agentId', id)} />}
        <Select
          name="period"
          label="Ended in"
          hideLabel
          options={periods}
          value={period.value}
          onChange={(value) => set('period', value)}
        />
        {triggerId && (
          <Button icon={X} onClick={() => set('triggerId', '')}>
            One trigger only
          </Button>
        )}
      </search>
      <BoardColumns {...{ open, succeeded, failed, cancelled }} onWiden={filter.widen} />
    </div>
  )
}
