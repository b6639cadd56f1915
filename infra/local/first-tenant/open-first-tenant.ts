import type { Deps } from '../../../functions/deps.ts'
import { chatAgentId, findDeployedAgent } from '../../../lib/agents/index.ts'
import { hasCode, type TenantId } from '../../../lib/kernel/index.ts'
import { createOwnerLink, createTenant, findTenantBySlug } from '../../../lib/tenants/index.ts'
import { asOwner } from './as-owner.ts'
import { deployFirstAgents } from './deploy-first-agents.ts'
import firstTenant from './first-tenant.json' with { type: 'json' }

const operator = { kind: 'operator' } as const
const { slug, name, ownerEmail } = firstTenant

/** The shipped Chat Agent is version 1, and the last step of setting up deploys the next. */
async function isSetUp(deps: Deps, tenantId: TenantId): Promise<boolean> {
  const chatAgent = await findDeployedAgent(deps, tenantId, chatAgentId(tenantId))
  return chatAgent !== undefined && chatAgent.version > 1
}

/** Answers false if another host on the same database got there first. */
async function create(deps: Deps): Promise<boolean> {
  try {
    await createTenant(deps, operator, { slug, name, ownerEmail, sendMail: false })
    return true
  } catch (error) {
    if (hasCode(error, 'already_exists')) return false
    throw error
  }
}

/**
 * Sets the first tenant up once, leaves it alone ever after, and gives a fresh way into it. Only
 * the database's sole host finishes a half-made one: elsewhere its maker may still be at work.
 */
export async function openFirstTenant(deps: Deps, { isSoleHost }: { isSoleHost: boolean }) {
  const tenant = await findTenantBySlug(deps, slug)
  const needsAgents = tenant ? isSoleHost && !(await isSetUp(deps, tenant.id)) : await create(deps)
  if (needsAgents) await asOwner(deps, slug, (owner) => deployFirstAgents(deps, owner))

  const { url, email } = await createOwnerLink(deps, operator, slug)
  return { chatUrl: `${deps.publicUrl}/t/${slug}`, signInUrl: url, ownerEmail: email }
}
