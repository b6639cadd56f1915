import { Link } from 'wouter'
import type { SkillHead } from '../../../lib/skills/library/schema.ts'
import { skillTitle } from '../../chat/skills/skill-input.ts'
import { Badge } from '../../ui/index.ts'
import { SkillIcon } from '../skill-icon.tsx'
import { kinds } from '../wording.ts'

export function SkillCard({ skill }: { skill: SkillHead }) {
  const { id, kind, name, description, scope, latestVersion, offered, switchedOff } = skill
  return (
    <li className="skill-card">
      <SkillIcon kind={kind} name={name} />
      <div>
        <h3 className="truncate">
          <Link href={`/skills/${id}`}>{skillTitle(skill)}</Link>
        </h3>
        <code className="muted truncate">{name}</code>
      </div>
      <p className="muted small">{description}</p>
      {scope !== 'platform' && (
        <div className="row">
          <Badge>
            {kinds[kind].label} · v{latestVersion}
          </Badge>
          {switchedOff && <Badge tone="warning">Switched off</Badge>}
          {offered && <Badge tone="accent">Offered</Badge>}
        </div>
      )}
    </li>
  )
}
