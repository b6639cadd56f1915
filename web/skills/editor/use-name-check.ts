import type { AgentDetail } from '../../../lib/agents/schema.ts'
import { SkillName } from '../../../lib/skills/schema.ts'
import { useAll } from '../../api/index.ts'
import { useSettled } from '../../ui/index.ts'
import type { SkillForm } from './skill-form.ts'

/** Who else has a new skill's name. An agent cannot hold two, and the library would rather not. */
export function useNameCheck(form: SkillForm, isNew: boolean, agent: AgentDetail | null) {
  const q = useSettled(form.name)
  const found = useAll('GET /api/skill-library', {
    query: { q },
    options: { enabled: isNew && SkillName.safeParse(q).success },
  })
  if (!isNew) return {}

  const isNamesake = ({ name }: { name: string }) => name === form.name
  if (agent?.skills.some(isNamesake)) {
    return { fault: `${agent.name} has a skill of this name. Choose another.` }
  }
  if (!found.data?.some(isNamesake)) return {}
  return {
    warning: `The library already has a skill named ${form.name}. Cost reports and budgets would count the two as one.`,
  }
}
