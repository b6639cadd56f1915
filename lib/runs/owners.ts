import type { TenantActor } from '../kernel/index.ts'
import { type Owners, requireTagId, type Terms, tagOfWork } from '../money/index.ts'
import type { Run } from './records/run.ts'
import type { Snapshot } from './records/snapshot.ts'

/** What a request that starts a run says about whose cost it is. */
export const bookingOf = (terms: Terms, { costTag }: { costTag?: string }): Run['bookTo'] =>
  costTag === undefined ? undefined : { tagId: requireTagId(terms, costTag, 'costTag') }

/** Whose cost a call is. The paid call adds the model. */
export function ownersOf(
  purpose: Owners['purpose'],
  { actor, terms }: { actor: TenantActor; terms: Terms },
  { agent, skill }: Snapshot,
  run?: Pick<Run, 'path' | 'chain' | 'bookTo'>,
): Omit<Owners, 'model'> {
  const { path = [], chain = [agent], bookTo } = run ?? {}
  const payer = { principalId: actor.id, teamId: bookTo?.teamId ?? actor.primaryTeamId }
  const agentIds = chain.map(({ id }) => id)
  const viaAgentIds = agentIds.filter((id) => id !== agent.id)
  return {
    purpose,
    // A thread's summary may fall due just as a skill is run in it.
    skill:
      skill && purpose !== 'summary'
        ? { id: skill.id, name: skill.name, version: skill.version }
        : null,
    agent: { id: agent.id, name: agent.name },
    ...(viaAgentIds.length > 0 && { viaAgentIds }),
    ...payer,
    spaceId: null,
    tag: tagOfWork(terms, { ...payer, agentIds, namedTagId: bookTo?.tagId }),
    runId: path.at(-1) ?? null,
    rootRunId: path[0] ?? null,
    viaRunIds: path.slice(1, -1),
  }
}
