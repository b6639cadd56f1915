import { hasRight, invalidInput, type TenantActor } from '../../kernel/index.ts'
import { readTerms, requireTagId } from '../../money/index.ts'
import type { RunDeps } from '../../runs/index.ts'
import { findMissing } from '../../tenants/index.ts'
import type { StoredTrigger } from './store.ts'

type Booking = Pick<StoredTrigger, 'teamId' | 'tagId'>

/** Otherwise a builder could spend another team's budget. */
async function mayBookTo(deps: RunDeps, owner: TenantActor, teamId: string) {
  if (owner.teamIds.includes(teamId)) return true
  if (!hasRight(owner, 'manage')) return false
  return (await findMissing(deps, owner.tenantId, [{ kind: 'team', id: teamId }])).length === 0
}

/** Checks only what has changed, so a team or tag that has gone blocks no other edit. */
export async function checkBooking(
  deps: RunDeps,
  owner: TenantActor,
  { teamId, tagId }: Booking,
  before?: Booking,
): Promise<Booking> {
  if (teamId && teamId !== before?.teamId && !(await mayBookTo(deps, owner, teamId))) {
    const message = hasRight(owner, 'manage')
      ? `There is no team ${teamId}.`
      : 'Choose a team that you are in.'
    throw invalidInput([{ field: 'teamId', message }])
  }
  if (!tagId || tagId === before?.tagId) return { teamId, tagId }
  return { teamId, tagId: requireTagId(await readTerms(deps, owner.tenantId), tagId, 'tagId') }
}

/** A team that is gone, or that the owner has left, gives way to the owner's own. */
export async function bookingOfRun(deps: RunDeps, owner: TenantActor, { teamId, tagId }: Booking) {
  const keepsTeam = teamId !== null && (await mayBookTo(deps, owner, teamId))
  return { teamId: keepsTeam ? teamId : undefined, tagId: tagId ?? undefined }
}
