import { type Actor, type Page, type PageQuery, requireRight } from '../../kernel/index.ts'
import { loadSkills } from '../../skills/index.ts'
import type { StoreDeps } from '../deps.ts'
import type { Agent, AgentDetail } from '../schema.ts'
import { shippedDrafts } from '../shipped/index.ts'
import { requireDraft } from './revise.ts'
import { pageCustomDrafts } from './store.ts'

export async function getAgent(
  deps: StoreDeps,
  actor: Actor,
  agentId: string,
): Promise<AgentDetail> {
  requireRight(actor, 'build')
  const agent = await requireDraft(deps, actor.tenantId, agentId)
  return { ...agent, skills: await loadSkills(deps, actor.tenantId, agent.skills) }
}

/** The built-in agents lead the first page. */
export async function listDrafts(
  deps: StoreDeps,
  actor: Actor,
  { cursor }: PageQuery,
): Promise<Page<Agent>> {
  requireRight(actor, 'build')
  const builtIn = cursor ? [] : shippedDrafts(actor.tenantId)
  const [page, ...leading] = await Promise.all([
    pageCustomDrafts(deps, actor.tenantId, cursor),
    ...builtIn.map(({ id }) => requireDraft(deps, actor.tenantId, id)),
  ])
  return { ...page, items: [...leading, ...page.items] }
}
