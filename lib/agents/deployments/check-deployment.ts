import { type FieldError, RetinueError, type TenantActor } from '../../kernel/index.ts'
import { findModel } from '../../models/index.ts'
import { findMissing } from '../../tenants/index.ts'
import { checkGraph } from '../delegation-graph.ts'
import type { CheckingDeps } from '../deps.ts'
import { requireDraft } from '../drafts/revise.ts'
import type { Agent, Assignment } from '../schema.ts'
import { mayUse } from './access.ts'
import { findDeployedAgent } from './store.ts'

function* draftFaults(deps: CheckingDeps, agent: Agent, { scope }: Assignment) {
  if (agent.origin === 'chat' && scope !== 'tenant') {
    yield { field: 'scope', message: 'The Chat Agent serves everyone. Deploy it to the tenant.' }
  }
  if (agent.origin !== 'chat' && !agent.flow && !agent.instructions.trim()) {
    yield { field: 'instructions', message: 'Add instructions.' }
  }
  if (!findModel(deps.models, agent.model)) {
    yield { field: 'model', message: `${agent.model} is no longer offered. Choose another model.` }
  }
}

async function audienceFaults(deps: CheckingDeps, actor: TenantActor, assignment: Assignment) {
  if (assignment.scope === 'team') {
    const missing = await findMissing(deps, actor.tenantId, [
      { kind: 'team', id: assignment.teamId },
    ])
    return missing.map((id) => ({ field: 'teamId', message: `There is no team ${id}.` }))
  }
  if (assignment.scope !== 'users') return []
  const refs = assignment.userIds.map((id) => ({ kind: 'principal' as const, id }))
  const missing = await findMissing(deps, actor.tenantId, refs)
  return missing.map((id) => ({ field: 'userIds', message: `There is no person ${id}.` }))
}

async function delegateFault(deps: CheckingDeps, actor: TenantActor, agentId: string) {
  const delegate = await findDeployedAgent(deps, actor.tenantId, agentId)
  if (delegate && mayUse(actor, delegate)) return []

  const { name } = await requireDraft(deps, actor.tenantId, agentId)
  const message = delegate
    ? `You may not use ${name}, so you cannot make it a delegate.`
    : `Deploy ${name} first, or remove it from the delegates.`
  return [{ field: 'delegates', message }]
}

/** Refuses a draft that could not run, naming every fault at once. */
export async function checkDeployment(
  deps: CheckingDeps,
  actor: TenantActor,
  agent: Agent,
  assignment: Assignment,
): Promise<void> {
  const found = await Promise.all([
    audienceFaults(deps, actor, assignment),
    ...agent.delegates.map(({ agentId }) => delegateFault(deps, actor, agentId)),
  ])
  const fields: FieldError[] = [...draftFaults(deps, agent, assignment), ...found.flat()]
  if (fields.length > 0) {
    const detail = fields.map(({ message }) => message).join(' ')
    throw new RetinueError('deployment_refused', detail, { fields })
  }

  // Drafts were checked when saved, but the deployed versions can form other chains.
  await checkGraph(agent, async (id) => {
    const deployed = await findDeployedAgent(deps, actor.tenantId, id)
    return deployed && { id, ...deployed.definition }
  })
}
