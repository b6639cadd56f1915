import { announce, transact } from '../../aws/index.ts'
import { type Actor, newId, requireRight } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { idPrefixes } from '../directory/store.ts'
import { addTeam } from '../directory/team-store.ts'
import type { Team, TeamInput } from '../schema.ts'
import { teamNameTaken } from './team-errors.ts'

export async function createTeam(deps: StoreDeps, actor: Actor, input: TeamInput): Promise<Team> {
  requireRight(actor, 'manage')

  const team = { id: newId(idPrefixes.team, deps.clock.now()), name: input.name }
  const created = await transact(
    ...addTeam(deps.table, actor.tenantId, team),
    announce(deps, actor.tenantId, actor, {
      type: 'team.created',
      subject: { kind: 'team', ...team },
    }),
  )
  if (!created) throw teamNameTaken(team.name)
  return team
}
