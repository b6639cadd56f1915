import { Plus, Sparkles, Trash2 } from 'lucide-react'
import { useState } from 'react'
import type { AgentDetail } from '../../../lib/agents/schema.ts'
import { isOperation, type Operation, type Skill } from '../../../lib/skills/schema.ts'
import { useAction } from '../../api/index.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { Button, FormDialog, IconButton, Section } from '../../ui/index.ts'
import { StaleNotice, withoutStale } from '../stale-notice.tsx'
import { agentReads } from '../use-draft-agent.ts'
import { SkillEditor } from './skill-editor.tsx'

function RemoveDialog({
  agent,
  skill,
  onClose,
}: {
  agent: AgentDetail
  skill: Skill
  onClose(): void
}) {
  const remove = useAction('DELETE /api/agents/:id/skills/:name', {
    refreshes: agentReads,
    onSuccess: onClose,
  })
  const input = { params: { id: agent.id, name: skill.name }, query: { revision: agent.revision } }
  return (
    <FormDialog
      danger
      title={`Remove ${skillTitle(skill)}?`}
      submitLabel="Remove"
      action={withoutStale(remove)}
      onSubmit={() => remove.mutate(input)}
      onClose={onClose}
    >
      <StaleNotice action={remove} />
      <p className="muted">It leaves the draft now. People can run it until you deploy again.</p>
    </FormDialog>
  )
}

export function SkillsSection({ agent, readOnly }: { agent: AgentDetail; readOnly: boolean }) {
  const [editing, setEditing] = useState<{ skill?: Operation }>()
  const [removing, setRemoving] = useState<Skill>()
  if (readOnly && agent.skills.length === 0) return null

  return (
    <Section
      title="Skills"
      description="Prompts with typed parameters and a checked output, each with its own line of cost."
    >
      <div className="row-list">
        {agent.skills.length > 0 && (
          <ul className="boxed-list">
            {agent.skills.filter(isOperation).map((skill) => (
              <li key={skill.name}>
                <button type="button" className="agent-link" onClick={() => setEditing({ skill })}>
                  <Sparkles />
                  <strong className="truncate">
                    {skillTitle(skill)} <span className="muted small">v{skill.version}</span>
                  </strong>
                  <span className="muted small truncate">{skill.description}</span>
                </button>
                {!readOnly && (
                  <IconButton
                    icon={Trash2}
                    label={`Remove ${skill.name}`}
                    size="small"
                    onClick={() => setRemoving(skill)}
                  />
                )}
              </li>
            ))}
          </ul>
        )}
        {!readOnly && (
          <Button size="small" icon={Plus} onClick={() => setEditing({})}>
            Add skill
          </Button>
        )}
      </div>
      {editing && (
        <SkillEditor
          agent={agent}
          skill={editing.skill}
          readOnly={readOnly}
          onClose={() => setEditing(undefined)}
        />
      )}
      {removing && (
        <RemoveDialog agent={agent} skill={removing} onClose={() => setRemoving(undefined)} />
      )}
    </Section>
  )
}
