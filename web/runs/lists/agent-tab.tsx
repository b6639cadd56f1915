import type { AgentSummary } from '../../../lib/agents/schema.ts'
import { Board } from './board.tsx'
import { Today } from './today.tsx'

/** Today or Board for one agent, in the place of its chat. */
export function AgentTab({ agentId, tab }: { agentId: string; tab: AgentSummary['tabs'][number] }) {
  return (
    <div className="agent-tab">
      <div className="page">
        {tab === 'today' ? <Today agentId={agentId} /> : <Board agentId={agentId} />}
      </div>
    </div>
  )
}
