import {
  type Actor,
  hasRight,
  type Page,
  type PageQuery,
  requireRight,
} from '../../kernel/index.ts'
import { isOperation, type Skill } from '../../skills/index.ts'
import type { StoreDeps } from '../deps.ts'
import { getAgent } from '../drafts/read-drafts.ts'
import { requireDraft } from '../drafts/revise.ts'
import { takesTask } from '../flows/takes-task.ts'
import type { AgentSkillsQuery, AgentSummary, DeployedAgent, UsableSkill } from '../schema.ts'
import { shippedDrafts } from '../shipped/index.ts'
import { mayUse, requireUsableAgent } from './access.ts'
import { pageCustomDeployments, pageVersions } from './store.ts'

export async function pageUsable(deps: StoreDeps, actor: Actor, { cursor }: PageQuery) {
  requireRight(actor, 'use')
  const builtIn = cursor ? [] : shippedDrafts(actor.tenantId)
  const [page, ...leading] = await Promise.all([
    pageCustomDeployments(deps, actor.tenantId, cursor),
    ...builtIn.map(({ id }) => requireUsableAgent(deps, actor, id)),
  ])
  return { ...page, items: [...leading, ...page.items.filter((agent) => mayUse(actor, agent))] }
}

const summarise = ({ id, slug, origin, definition }: DeployedAgent): AgentSummary => {
  const kind = definition.flow ? 'flow' : 'agent'
  return { ...definition, id, slug, origin, kind, takesTask: takesTask(definition) }
}

/** The built-in agents lead the first page. */
export async function listAgents(deps: StoreDeps, actor: Actor, query: PageQuery) {
  const page = await pageUsable(deps, actor, query)
  return { ...page, items: page.items.map(summarise) }
}

export async function listUsableSkills(
  deps: StoreDeps,
  actor: Actor,
  query: PageQuery,
): Promise<Page<UsableSkill>> {
  const page = await pageUsable(deps, actor, query)
  const items = page.items.flatMap(({ id, definition }) =>
    definition.skills
      .filter(isOperation)
      .filter(({ invocableBy }) => invocableBy !== 'agent')
      .map((skill) => ({ ...skill, agentId: id, agentName: definition.name })),
  )
  return { ...page, items }
}

export async function listAgentSkills(
  deps: StoreDeps,
  actor: Actor,
  agentId: string,
  query: AgentSkillsQuery,
): Promise<Page<Skill>> {
  requireRight(actor, 'use')
  const ofDraft = query.of ? query.of === 'draft' : hasRight(actor, 'build')
  const { skills } = ofDraft
    ? await getAgent(deps, actor, agentId)
    : (await requireUsableAgent(deps, actor, agentId)).definition
  return { items: skills, next: null }
}

export async function listAgentVersions(
  deps: StoreDeps,
  actor: Actor,
  agentId: string,
  { cursor }: PageQuery,
) {
  requireRight(actor, 'build')
  await requireDraft(deps, actor.tenantId, agentId)
  return pageVersions(deps, actor.tenantId, agentId, cursor)
}
