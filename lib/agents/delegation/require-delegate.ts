import type { TenantActor } from '../../kernel/index.ts'
import { checkChain } from '../delegation-graph.ts'
import { requireUsableAgent } from '../deployments/access.ts'
import type { StoreDeps } from '../deps.ts'
import type { DeployedAgent } from '../schema.ts'

/** The agent, if the last of the chain may hand it work now, on this actor's behalf. */
export async function requireDelegate(
  deps: StoreDeps,
  actor: TenantActor,
  chain: { id: string; name: string }[],
  agentId: string,
): Promise<DeployedAgent> {
  const delegate = await requireUsableAgent(deps, actor, agentId)
  checkChain([...chain, { id: agentId, name: delegate.definition.name }])
  return delegate
}
