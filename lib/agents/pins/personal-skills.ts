import { type Actor, requireRight, type TenantId } from '../../kernel/index.ts'
import {
  loadPersonalSkills,
  type SavedSkill,
  type Skill,
  skillToolName,
} from '../../skills/index.ts'
import type { AssignedAgent } from '../assignments/as-assigned.ts'
import { requireUsableAgent } from '../deployments/access.ts'
import { findDeployedAgent } from '../deployments/store.ts'
import type { StoreDeps } from '../deps.ts'
import { chatAgentId } from '../shipped/index.ts'
import { withinGrants } from '../tools/within-grants.ts'

// Only a person's own chats and calls get these. A job, a trigger or a delegation to the Chat Agent
// does not, since others may be shown its run.

/** None but for the Chat Agent, so that the turns of other agents read nothing more. */
export async function readPersonalSkills(
  deps: StoreDeps,
  tenantId: TenantId,
  { agentId, ownerId }: { agentId: string; ownerId: string | undefined },
): Promise<Skill[]> {
  if (!ownerId || agentId !== chatAgentId(tenantId)) return []
  return loadPersonalSkills(deps, tenantId, ownerId)
}

/** The agent's own skills keep their names, also those that are switched off. */
export function withPersonalSkills(agent: AssignedAgent, personal: Skill[]): AssignedAgent {
  const { definition, switchedOff } = agent
  const names = [...definition.skills.map(({ name }) => name), ...switchedOff]
  const taken = new Set(names.map(skillToolName))
  const added = personal
    .filter(({ name }) => !taken.has(skillToolName(name)))
    .map((skill) => withinGrants(skill, definition))
  return { ...agent, definition: { ...definition, skills: [...definition.skills, ...added] } }
}

/** The agent as the actor has it when they use it themselves. */
export async function requirePersonalisedAgent(deps: StoreDeps, actor: Actor, agentId: string) {
  requireRight(actor, 'use')
  const [agent, personal] = await Promise.all([
    requireUsableAgent(deps, actor, agentId),
    readPersonalSkills(deps, actor.tenantId, { agentId, ownerId: actor.id }),
  ])
  return withPersonalSkills(agent, personal)
}

/** Adds a warning to the reply if a skill of the Chat Agent hides this personal one. */
export async function warnIfHidden(deps: StoreDeps, actor: Actor, saved: SavedSkill) {
  requireRight(actor, 'use')
  if (saved.scope !== 'user') return saved

  const chat = await findDeployedAgent(deps, actor.tenantId, chatAgentId(actor.tenantId))
  const toolName = skillToolName(saved.name)
  const twin = chat?.definition.skills.find(({ name }) => skillToolName(name) === toolName)
  if (!twin) return saved
  const message = `The Chat Agent has its own ${twin.name}, so your chats do not get this one. Copy it under another name.`
  return { ...saved, warnings: [...saved.warnings, { field: 'name', message }] }
}
