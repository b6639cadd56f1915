import { Sparkles } from 'lucide-react'
import type { UsableSkill } from '../../../lib/agents/schema.ts'
import { Button } from '../../ui/index.ts'
import { skillTitle } from './skill-input.ts'

const mostShown = 4

type Props = { skills: UsableSkill[]; onPick(skill: UsableSkill): void; onMore(): void }

/** The skills that suit what has been attached or pasted. */
export function Suggestions({ skills, onPick, onMore }: Props) {
  if (skills.length === 0) return null
  return (
    <fieldset className="skill-suggestions" aria-label="Suggested skills">
      <Sparkles />
      {skills.slice(0, mostShown).map((skill) => (
        <Button
          key={`${skill.agentId} ${skill.name}`}
          size="small"
          title={skill.description}
          onClick={() => onPick(skill)}
        >
          {skillTitle(skill)}
        </Button>
      ))}
      {skills.length > mostShown && (
        <Button size="small" variant="ghost" onClick={onMore}>
          {skills.length - mostShown} more
        </Button>
      )}
    </fieldset>
  )
}

/** Says that Enter will run this skill, and will not send a message. */
export const CommandHint = ({ skill }: { skill: UsableSkill }) => (
  <p className="skill-suggestions small" role="status">
    <Sparkles /> <strong>{skillTitle(skill)}</strong>
    <span className="muted truncate">runs on this text</span>
  </p>
)
