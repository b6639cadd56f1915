import { type Actor, requireRight, type TenantId } from '../../kernel/index.ts'
import { loadSkills } from '../../skills/index.ts'
import { findUnregistered, readGranted } from '../../tools/index.ts'
import { findDeployedAgent } from '../deployments/store.ts'
import type { StoreDeps } from '../deps.ts'
import { requireDraft } from '../drafts/revise.ts'
import { readCredentials } from './agent-credentials.ts'
import { grantingPackages, grantsOf } from './grants-of.ts'
import type { AgentTools, Origin } from './schema.ts'

/** Each value once, with all who give it. */
function byValue(givers: { origin: Origin; values: string[] }[]) {
  const origins = new Map<string, Origin[]>()
  for (const { origin, values } of givers) {
    for (const value of new Set(values)) origins.set(value, [...(origins.get(value) ?? []), origin])
  }
  return [...origins]
}

async function deployedGrants(deps: StoreDeps, tenantId: TenantId, agentId: string) {
  const deployed = await findDeployedAgent(deps, tenantId, agentId)
  return deployed ? grantsOf(deployed.definition).tools : []
}

export async function getAgentTools(
  deps: StoreDeps,
  actor: Actor,
  agentId: string,
): Promise<AgentTools> {
  requireRight(actor, 'build')
  const { tenantId } = actor
  const draft = await requireDraft(deps, tenantId, agentId)
  const skills = await loadSkills(deps, tenantId, draft.skills)
  const { tools } = grantsOf({ ...draft, skills })
  const inUse = [...tools, ...(await deployedGrants(deps, tenantId, agentId))]
  const [groups, faults, credentials] = await Promise.all([
    readGranted(deps, tenantId, tools),
    findUnregistered(deps, actor, tools),
    readCredentials(deps, { tenantId, agentId }, inUse),
  ])

  const givers = [{ ...draft, kind: 'agent' as const }, ...grantingPackages(skills)].map(
    ({ kind, id, name, ...given }) => ({ ...given, origin: { kind, id, name } }),
  )
  const ofEntries = groups.flatMap(({ entryId: id, name, host }) =>
    id && host ? { origin: { kind: 'entry' as const, id, name }, values: [host] } : [],
  )
  const grants = byValue(givers.map(({ origin, tools }) => ({ origin, values: tools })))
  const hosts = byValue([
    ...givers.map(({ origin, egress }) => ({ origin, values: egress })),
    ...ofEntries,
  ])
  return {
    grants: grants.map(([name, origins]) => ({ name, origins, fault: faults.get(name) ?? null })),
    groups,
    egress: hosts.map(([host, origins]) => ({ host, origins })),
    credentials,
  }
}
