import { CornerDownRight } from 'lucide-react'
import type { AgentSummary } from '../../lib/agents/schema.ts'
import { Avatar } from '../ui/index.ts'

export function Welcome({ agent, onStart }: { agent: AgentSummary; onStart(text: string): void }) {
  return (
    <>
      <header className="welcome">
        <Avatar name={agent.name} size="large" />
        <h1>{agent.name}</h1>
        <p className="muted">{agent.description || 'How can I help?'}</p>
      </header>
      <ul className="starters" aria-label="Starter prompts">
        {[...new Set(agent.starters)].map((starter) => (
          <li key={starter}>
            <button type="button" onClick={() => onStart(starter)}>
              <CornerDownRight />
              <span>{starter}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  )
}
