import { Bot, Plus } from 'lucide-react'
import { useState } from 'react'
import { Link } from 'wouter'
import type { Agent } from '../../../lib/agents/schema.ts'
import type { Skill } from '../../../lib/skills/schema.ts'
import { useAll } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { Avatar, ButtonLink, Dialog, Empty, Loaded, SearchField } from '../../ui/index.ts'
import { PinButton } from '../pin-button.tsx'

export function AddToAgentDialog({ skill, onClose }: { skill: Skill; onClose(): void }) {
  const isAdmin = useSession().rights.includes('manage')
  const [search, setSearch] = useState('')
  const drafts = useAll('GET /api/drafts')
  const matches = ({ name, origin, flow }: Agent) =>
    (origin === 'custom' || (origin === 'chat' && isAdmin)) &&
    !flow &&
    name.toLowerCase().includes(search.trim().toLowerCase())

  const create = (
    <ButtonLink href="/build/new" icon={Plus}>
      New agent
    </ButtonLink>
  )
  return (
    <Dialog
      title={`Add ${skillTitle(skill)} to an agent`}
      description={`Version ${skill.version} goes into its draft. People get it with the next deployment.`}
      onClose={onClose}
    >
      <SearchField label="Search agents" value={search} onChange={setSearch} />
      <div className="skill-picker">
        <Loaded query={drafts}>
          {(agents) =>
            agents.some(matches) ? (
              <ul className="boxed-list">
                {agents.filter(matches).map((agent) => (
                  <li key={agent.id}>
                    <Link href={`/build/${agent.id}`} className="agent-link">
                      <Avatar name={agent.name} />
                      <strong className="truncate">{agent.name}</strong>
                    </Link>
                    <PinButton
                      agent={agent}
                      skillId={skill.id}
                      version={skill.version}
                      label={`Add to ${agent.name}`}
                    />
                  </li>
                ))}
              </ul>
            ) : (
              <Empty icon={Bot} title="No agent to add it to" action={create}>
                Shipped agents and flows take no more skills.
              </Empty>
            )
          }
        </Loaded>
      </div>
    </Dialog>
  )
}
