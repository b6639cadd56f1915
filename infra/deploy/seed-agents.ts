import { allRoutes } from '../../functions/api/routes.ts'
import { CreateAgentInput } from '../../lib/agents/index.ts'
import firstTenant from '../local/first-tenant/first-tenant.json' with { type: 'json' }
import type { ApiClient } from './api-client.ts'

/**
 * Gives the tenant the agents that `npm start` begins with, going on from wherever an earlier
 * attempt stopped. The Chat Agent comes last, so once it has been changed nothing is touched.
 */
export async function seedAgents(owner: ApiClient): Promise<void> {
  const { items } = await owner.call(allRoutes.listDrafts)
  const agents = new Map(items.map((agent) => [agent.slug, agent]))

  function agentAt(slug: string) {
    const agent = agents.get(slug)
    if (!agent) throw new Error(`first-tenant.json names ${slug} before it defines that agent.`)
    return agent
  }
  const deferredTo = (slugs: string[]) =>
    slugs.map((slug) => ({ agentId: agentAt(slug).id, mode: 'deferred' as const }))
  const deploy = (id: string) =>
    owner.call(allRoutes.deployAgent, { params: { id }, body: { scope: 'tenant' } })

  const chatAgent = agentAt('chat')
  if (chatAgent.version > 1) return

  for (const { slug, delegates, ...fields } of firstTenant.agents) {
    const body = CreateAgentInput.parse({ ...fields, delegates: deferredTo(delegates) })
    const agent = agents.get(slug) ?? (await owner.call(allRoutes.createAgent, { body }))
    agents.set(slug, agent)
    if (agent.version === 0) await deploy(agent.id)
  }

  const { delegates, starters } = firstTenant.chatAgent
  const body = { starters, delegates: deferredTo(delegates) }
  await owner.call(allRoutes.editAgent, { params: { id: chatAgent.id }, body })
  await deploy(chatAgent.id)
}
