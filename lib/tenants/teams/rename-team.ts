import { announce, transact, untilUncontended } from '../../aws/index.ts'
import { type Actor, requireRight } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { changeTeamName, findTeam } from '../directory/team-store.ts'
import type { Team, TeamInput } from '../schema.ts'
import { noSuchTeam, teamNameTaken } from './team-errors.ts'

export async function renameTeam(
  deps: StoreDeps,
  actor: Actor,
  id: string,
  { name }: TeamInput,
): Promise<Team> {
  requireRight(actor, 'manage')

  return untilUncontended(async () => {
    const team = await findTeam(deps.table, actor.tenantId, id)
    if (!team) throw noSuchTeam(id)
    if (team.name === name) return team

    const renamed = await transact(
      ...changeTeamName(deps.table, actor.tenantId, team, name),
      announce(deps, actor.tenantId, actor, {
        type: 'team.renamed',
        subject: { kind: 'team', id, name },
        details: { previousName: team.name },
      }),
    )
    if (renamed) return { id, name }

    // If the team is as we read it, it was the name that was refused.
    const current = await findTeam(deps.table, actor.tenantId, id)
    if (current?.name === team.name) throw teamNameTaken(name)
    return undefined
  })
}
