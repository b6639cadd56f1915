import pMap from 'p-map'
import { agentExists, pageAgentNames } from '../agents/index.ts'
import type { Blobs, MainTable } from '../aws/index.ts'
import { type Actor, type Clock, type Page, requireRight, type TenantId } from '../kernel/index.ts'
import { type EditTagInput, saveTag, type TagHolder, type TagHolderQuery } from '../money/index.ts'
import { findMissing, pageOfNames } from '../tenants/index.ts'

type Deps = { table: MainTable; blobs: Blobs; clock: Clock }

/** Names alone, of everything of one kind that finance can tag. */
export async function listTagHolders(
  deps: Deps,
  actor: Actor,
  { kind, cursor }: TagHolderQuery,
): Promise<Page<TagHolder>> {
  requireRight(actor, 'finance')
  if (kind === 'agent') return pageAgentNames(deps, actor.tenantId, cursor)
  return pageOfNames(deps, actor.tenantId, kind, cursor)
}

async function findMissingHolders(deps: Deps, tenantId: TenantId, ids: string[]) {
  const references = ids.map((id) => ({
    kind: id.startsWith('team_') ? ('team' as const) : ('principal' as const),
    id,
  }))
  const others = await findMissing(deps, tenantId, references)
  const areAgents = await pMap(others, (id) => agentExists(deps, tenantId, id), { concurrency: 16 })
  return others.filter((_, index) => !areAgents[index])
}

/** Changes the tag, or with no id, creates one. */
export async function setTag(deps: Deps, actor: Actor, input: EditTagInput & { id?: string }) {
  requireRight(actor, 'finance')
  const missingIds = await findMissingHolders(deps, actor.tenantId, input.holderIds ?? [])
  return saveTag(deps, actor, input, missingIds)
}
