import './skills.css'
import type { SkillKind } from '../../lib/skills/library/schema.ts'
import { familyOf } from './families.ts'
import { kinds } from './wording.ts'

export function SkillIcon({ kind, name = '' }: { kind: SkillKind; name?: string }) {
  const { icon, tone, label } = kinds[kind]
  const Icon = familyOf({ kind, name })?.icon ?? icon
  return (
    <span className="skill-icon" data-tone={tone} title={label}>
      <Icon />
    </span>
  )
}
