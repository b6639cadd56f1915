import { type FieldError, RetinueError, type TenantActor } from '../../kernel/index.ts'
import { findModel, type Models, modelsUnder } from '../../models/index.ts'
import { readTerms } from '../../money/index.ts'
import { findMissing } from '../../tenants/index.ts'
import { fieldNaming } from '../delegation/callee-ids.ts'
import type { CheckingDeps } from '../deps.ts'
import type { Agent, Assignment } from '../schema.ts'
import { checkChains, wiringFaults } from '../wiring/check-wiring.ts'
import { type Callee, readWiring } from '../wiring/read-wiring.ts'
import { mayUse } from './access.ts'

function* draftFaults(models: Models, agent: Agent, { scope }: Assignment) {
  if (agent.origin === 'chat' && scope !== 'tenant') {
    yield { field: 'scope', message: 'The Chat Agent serves everyone. Deploy it to the tenant.' }
  }
  if (agent.origin !== 'chat' && !agent.flow && !agent.instructions.trim()) {
    yield { field: 'instructions', message: 'Add instructions.' }
  }
  if (!findModel(models, agent.model)) {
    const name = agent.model ?? 'The default model'
    yield { field: 'model', message: `${name} is no longer offered. Choose another model.` }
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

/** Why the callee is not ready for this builder to rely on, if it is not. */
function unreadiness(actor: TenantActor, { name, deployed }: Callee): string | undefined {
  if (!deployed) return `Deploy ${name} first, or stop calling it.`
  if (!deployed.published) return `Publish ${name} first, or stop calling it.`
  if (!mayUse(actor, deployed)) return `You may not use ${name}, so your agents cannot call it.`
  return undefined
}

/** Refuses a draft that could not run, naming every fault at once. */
export async function checkDeployment(
  deps: CheckingDeps,
  actor: TenantActor,
  agent: Agent,
  assignment: Assignment,
): Promise<void> {
  // The draft was checked when saved, but what it names may have changed since, and the deployed
  // versions can form other chains than the drafts do.
  const [wiring, ofAudience, terms] = await Promise.all([
    readWiring(deps, actor.tenantId, agent, 'deployed'),
    audienceFaults(deps, actor, assignment),
    readTerms(deps, actor.tenantId),
  ])
  const ofCallees = [...wiring.callees.values()].flatMap((callee) => {
    const message = unreadiness(actor, callee)
    return message ? { field: fieldNaming(agent, callee.id), message } : []
  })
  const fields: FieldError[] = [
    ...draftFaults(modelsUnder(deps.models, terms), agent, assignment),
    ...ofAudience,
    ...ofCallees,
    ...wiringFaults(agent, wiring),
  ]
  if (fields.length > 0) {
    const detail = fields.map(({ message }) => message).join(' ')
    throw new RetinueError('deployment_refused', detail, { fields })
  }
  checkChains(agent, wiring)
}
