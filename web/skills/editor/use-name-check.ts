import type { AgentDetail } from '../../../lib/agents/schema.ts'
import { SkillName } from '../../../lib/skills/schema.ts'
import { useAll } from '../../api/index.ts'
import { useSession } from '../../app/session.ts'
import { useSettled } from '../../ui/index.ts'
import type { SkillForm } from './skill-form.ts'

/** Who else has a new skill's name. An agent or a person cannot have two, and the library can. */
export function useNameCheck(form: SkillForm, isNew: boolean, agent: AgentDetail | null) {
  const { id } = useSession()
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
  const namesakes = found.data?.filter(isNamesake) ?? []
  if (form.scope === 'user') {
    const isOwn = namesakes.some(({ scope, ownerId }) => scope === 'user' && ownerId === id)
    return isOwn ? { fault: 'You have a skill of this name. Choose another.' } : {}
  }
  if (namesakes.every(({ scope }) => scope === 'user')) return {}
  return {
    warning: `The library already has a skill named ${form.name}. Cost reports and budgets would count the two as one.`,
  }
}
