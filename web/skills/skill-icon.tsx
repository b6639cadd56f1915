import './skills.css'
import type { SkillKind } from '../../lib/skills/library/schema.ts'
import { kinds } from './wording.ts'

export function SkillIcon({ kind }: { kind: SkillKind }) {
  const { icon: Icon, tone, label } = kinds[kind]
  return (
    <span className="skill-icon" data-tone={tone} title={label}>
      <Icon />
    </span>
  )
}
