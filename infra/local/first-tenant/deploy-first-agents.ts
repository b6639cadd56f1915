import type { Deps } from '../../../functions/deps.ts'
import {
  CreateAgentInput,
  createAgent,
  Delegate,
  deployAgent,
  editAgent,
  listDrafts,
} from '../../../lib/agents/index.ts'
import type { Actor } from '../../../lib/kernel/index.ts'
import firstTenant from './first-tenant.json' with { type: 'json' }

/** Goes on from wherever an earlier attempt stopped. The Chat Agent's deployment comes last. */
export async function deployFirstAgents(deps: Deps, owner: Actor): Promise<void> {
  const { items } = await listDrafts(deps, owner, {})
  const agents = new Map(items.map((agent) => [agent.slug, agent]))

  function idOf(slug: string): string {
    const agent = agents.get(slug)
    if (!agent) throw new Error(`first-tenant.json names ${slug} before it defines that agent.`)
    return agent.id
  }
  const deferredTo = (slugs: string[]) =>
    slugs.map((slug) => Delegate.parse({ agentId: idOf(slug), mode: 'deferred' }))

  for (const { slug, delegates, ...fields } of firstTenant.agents) {
    const input = CreateAgentInput.parse({ ...fields, delegates: deferredTo(delegates) })
    const agent = agents.get(slug) ?? (await createAgent(deps, owner, input))
    agents.set(slug, agent)
    if (agent.version === 0) await deployAgent(deps, owner, agent.id, { scope: 'tenant' })
  }

  const { delegates, starters } = firstTenant.chatAgent
  await editAgent(deps, owner, idOf('chat'), { starters, delegates: deferredTo(delegates) })
  await deployAgent(deps, owner, idOf('chat'), { scope: 'tenant' })
}
