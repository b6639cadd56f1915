import { listAgentsOwnedBy } from '../agents/index.ts'
import { listTriggersOwnedBy } from '../channels/index.ts'
import { type Actor, RetinueError, requireRight } from '../kernel/index.ts'
import { listKeysOwnedBy, nameOf } from '../tenants/index.ts'
import type { Belongings } from './schema.ts'

export type BelongingsDeps = Parameters<typeof listAgentsOwnedBy>[0] &
  Parameters<typeof listKeysOwnedBy>[0]

/** Works for someone who is still here, and at any time after their removal. */
export async function listBelongings(
  deps: BelongingsDeps,
  actor: Actor,
  ownerId: string,
): Promise<Belongings> {
  requireRight(actor, 'manage')

  const [names, keys, agents, triggers] = await Promise.all([
    nameOf(deps, actor.tenantId, [{ kind: 'principal', id: ownerId }]),
    listKeysOwnedBy(deps, actor, ownerId),
    listAgentsOwnedBy(deps, actor, ownerId),
    listTriggersOwnedBy(deps, actor, ownerId),
  ])
  if (!names.has(ownerId)) {
    throw new RetinueError('not_found', `There is no person ${ownerId}. Check the id.`)
  }
  return {
    keys,
    agents: agents.map(({ id, name, assignments }) => ({
      id,
      name,
      deployed: assignments.length > 0,
    })),
    triggers: triggers.map(({ id, name, source }) => ({ id, name, type: source.type })),
  }
}
