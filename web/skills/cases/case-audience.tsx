import type { SkillScope } from '../../../lib/skills/library/schema.ts'
import { Notice } from '../../ui/index.ts'

/** Who will be able to read what goes into a case. */
export function CaseAudience({ scope }: { scope: SkillScope }) {
  if (scope === 'user') {
    return <Notice>Only you can read the case, until you offer the skill to others.</Notice>
  }
  return (
    <Notice tone="warning">
      Every builder will be able to read this input, with the whole text of any document in it.
    </Notice>
  )
}
