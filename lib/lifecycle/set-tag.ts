import pMap from 'p-map'
import { findAgentName } from '../agents/index.ts'
import type { Blobs, MainTable } from '../aws/index.ts'
import { type Actor, type Clock, requireRight, type TenantId } from '../kernel/index.ts'
import { type EditTagInput, saveTag } from '../money/index.ts'
import { findMissing } from '../tenants/index.ts'

type Deps = { table: MainTable; blobs: Blobs; clock: Clock }

async function lookUpHolders(deps: Deps, tenantId: TenantId, ids: string[]) {
  const references = ids.map((id) => ({
    kind: id.startsWith('team_') ? ('team' as const) : ('principal' as const),
    id,
  }))
  const others = await findMissing(deps, tenantId, references)
  const names = await pMap(others, (id) => findAgentName(deps, tenantId, id), { concurrency: 16 })
  return {
    missingIds: others.filter((_, index) => names[index] === undefined),
    agentNames: names.filter((name) => name !== undefined),
  }
}

/** Changes the tag, or with no id, creates one. */
export async function setTag(deps: Deps, actor: Actor, input: EditTagInput & { id?: string }) {
  requireRight(actor, 'finance')
  const found = await lookUpHolders(deps, actor.tenantId, input.holderIds ?? [])
  return saveTag(deps, actor, { ...input, ...found })
}
