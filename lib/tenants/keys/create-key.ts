import { announce, transact } from '../../aws/index.ts'
import { type Actor, RetinueError, requireRight, type TenantActor } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { findKey } from '../directory/key-store.ts'
import type { CreateKeyInput, NewKey } from '../schema.ts'
import { requireTeams } from '../teams/require-teams.ts'
import { mintKey } from './mint-key.ts'
import { viewKey } from './view-keys.ts'

const makerIsGone = () =>
  new RetinueError('access_revoked', 'Your key or its team has just been removed. Ask an admin.')

async function personBehind(deps: StoreDeps, actor: TenantActor): Promise<string> {
  if (actor.kind === 'person') return actor.id
  const key = await findKey(deps.table, actor.tenantId, actor.id)
  if (!key) throw makerIsGone()
  return key.ownerId
}

/** The key is a principal of its own. No key can be an owner, so none is above its maker. */
export async function createKey(
  deps: StoreDeps,
  actor: Actor,
  input: CreateKeyInput,
): Promise<NewKey> {
  requireRight(actor, 'manage')

  const { name, role } = input
  const teamIds = input.teamId ? [input.teamId] : []
  const teamChecks = await requireTeams(deps, actor.tenantId, teamIds, 'teamId')
  const ownerId = await personBehind(deps, actor)
  const fields = { name, role, teamIds, ownerId, actsAsOwner: false }
  const { key, apiKey, writes } = mintKey(deps, actor.tenantId, fields)

  const created = await transact(
    ...writes,
    ...teamChecks,
    announce(deps, actor.tenantId, actor, {
      type: 'key.created',
      subject: { kind: 'key', id: key.id },
      details: { role, teamIds },
    }),
  )
  if (!created) throw makerIsGone()
  return { ...(await viewKey(deps.table, key)), apiKey }
}
