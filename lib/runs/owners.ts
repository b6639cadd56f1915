import type { TenantActor } from '../kernel/index.ts'
import type { Owners } from '../money/index.ts'
import type { Snapshot } from './records/snapshot.ts'

/** Whose cost a call is. The paid call adds the model. */
export const ownersOf = (
  purpose: Owners['purpose'],
  actor: TenantActor,
  { agent, skill }: Snapshot,
  runPath: string[],
): Omit<Owners, 'model'> => ({
  purpose,
  // A thread's summary may fall due just as a skill is run in it.
  skill:
    skill && purpose !== 'summary'
      ? { id: skill.id, name: skill.name, version: skill.version }
      : null,
  agent: { id: agent.id, name: agent.name },
  principalId: actor.id,
  teamId: actor.primaryTeamId,
  spaceId: null,
  tag: null,
  runId: runPath.at(-1) ?? null,
  rootRunId: runPath[0] ?? null,
  viaRunIds: runPath.slice(1, -1),
})
