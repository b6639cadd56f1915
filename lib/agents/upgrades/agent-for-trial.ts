import { hasRight, type TenantActor } from '../../kernel/index.ts'
import { loadSkills } from '../../skills/index.ts'
import { refuseIfSwitchedOff } from '../assignments/as-assigned.ts'
import { requireUsableAgent } from '../deployments/access.ts'
import { findDeployedAgent } from '../deployments/store.ts'
import type { StoreDeps } from '../deps.ts'
import { requireDraft } from '../drafts/revise.ts'
import { AgentFields, type DeployedAgent } from '../schema.ts'
import { chatAgentId } from '../shipped/index.ts'

/**
 * Where a skill is tried: the deployed agent, or for a builder its draft until it is deployed.
 * For others a trial is no way round a skill that is switched off there.
 */
export async function requireAgentForTrial(
  deps: StoreDeps,
  actor: TenantActor,
  agentId = chatAgentId(actor.tenantId),
  skillName = '',
): Promise<DeployedAgent> {
  if (!hasRight(actor, 'build')) {
    const assigned = await requireUsableAgent(deps, actor, agentId)
    refuseIfSwitchedOff(assigned, skillName)
    return assigned
  }
  const deployed = await findDeployedAgent(deps, actor.tenantId, agentId)
  if (deployed) return deployed

  const draft = await requireDraft(deps, actor.tenantId, agentId)
  const skills = await loadSkills(deps, actor.tenantId, draft.skills)
  return { ...draft, definition: { ...AgentFields.parse(draft), skills, delegates: [] } }
}
