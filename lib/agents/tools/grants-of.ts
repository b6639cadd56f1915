import { isPackage, type Skill } from '../../skills/index.ts'
import { isDependency } from '../../tools/index.ts'
import type { AgentDefinition } from '../schema.ts'

type Granting = Pick<AgentDefinition, 'tools' | 'egress' | 'skills'>

/** No builder has seen a personal package, so it adds nothing to what an agent may do. */
export const grantingPackages = (skills: Skill[]) =>
  skills
    .filter(isPackage)
    .filter(({ isPersonal }) => !isPersonal)
    .map((skill) => ({ ...skill, tools: skill.tools.filter(isDependency) }))

/** An agent's own tools and hosts, with its packages'. The hosts of entries come with their pins. */
export function grantsOf(agent: Granting): { tools: string[]; egress: string[] } {
  const granters = [agent, ...grantingPackages(agent.skills)]
  return {
    tools: [...new Set(granters.flatMap(({ tools }) => tools))],
    egress: [...new Set(granters.flatMap(({ egress }) => egress))],
  }
}
