import type { TenantId } from '../kernel/index.ts'
import { findDeployedAgent, pageCustomDeployments } from './deployments/store.ts'
import type { StoreDeps } from './deps.ts'
import { findDraft } from './drafts/store.ts'
import { shippedDrafts } from './shipped/index.ts'

// These check no rights. Finance names agents that it may neither use nor read.

export const agentExists = async (deps: StoreDeps, tenantId: TenantId, agentId: string) =>
  (await findDraft(deps, tenantId, agentId)) !== undefined

/** Of all deployed agents. The built-in ones lead the first page. */
export async function pageAgentNames(deps: StoreDeps, tenantId: TenantId, cursor?: string) {
  const builtIn = cursor ? [] : shippedDrafts(tenantId)
  const [page, ...leading] = await Promise.all([
    pageCustomDeployments(deps, tenantId, cursor),
    ...builtIn.map(({ id }) => findDeployedAgent(deps, tenantId, id)),
  ])
  const items = [...leading, ...page.items].flatMap((agent) =>
    agent ? { id: agent.id, name: agent.definition.name } : [],
  )
  return { items, next: page.next }
}
