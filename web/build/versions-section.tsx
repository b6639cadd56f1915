import { ChevronRight } from 'lucide-react'
import type { Agent, AgentDefinition } from '../../lib/agents/schema.ts'
import { usePaged } from '../api/index.ts'
import { Badge, Loaded, LoadMore, Section, Time } from '../ui/index.ts'
import { isDeployed } from './agent-status.tsx'

function Definition({ definition }: { definition: AgentDefinition }) {
  const facts = {
    Name: definition.name,
    Model: definition.model ?? 'Default',
    Skills: definition.skills.map(({ name, version }) => `${name} v${version}`).join(', '),
    Delegates: definition.delegates.map(({ name, mode }) => `${name} (${mode})`).join(', '),
    Instructions: definition.instructions,
  }
  return (
    <dl className="facts">
      {Object.entries(facts).map(([term, fact]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{fact || 'None'}</dd>
        </div>
      ))}
    </dl>
  )
}

export function VersionsSection({ agent }: { agent: Agent }) {
  const versions = usePaged('GET /api/agents/:id/versions', { params: { id: agent.id } })
  return (
    <Section title="Versions" description="Each deployment is kept, and never changes.">
      <div>
        <Loaded query={versions}>
          {(all) => (
            <div className="boxed-list">
              {all.length === 0 && <p className="muted">This agent has not been deployed yet.</p>}
              {all.map(({ version, deployedAt, definition }) => (
                <details key={version}>
                  <summary>
                    <ChevronRight className="fold-mark" />
                    <strong>Version {version}</strong>
                    {version === agent.version && isDeployed(agent) && (
                      <Badge tone="good">Live</Badge>
                    )}
                    <Time at={deployedAt} />
                  </summary>
                  <Definition definition={definition} />
                </details>
              ))}
            </div>
          )}
        </Loaded>
        <LoadMore query={versions} label="Show older versions" />
      </div>
    </Section>
  )
}
