import type { MainTable } from '../../aws/index.ts'
import type { Clock, TenantId } from '../../kernel/index.ts'
import { getTenant } from '../../tenants/index.ts'
import { type Calendar, todayIn } from '../calendar/days.ts'
import { daysOfMonth } from '../calendar/periods.ts'
import { nameOwners } from '../names/name-owners.ts'
import { catchUp } from '../reports/catch-up.ts'
import { type GatheredLine, type GatheredTeam, gatherTeams } from './gather-teams.ts'
import { type ExactLine, type ExactTeam, roundTeams, totalOf } from './round-teams.ts'
import type { Statement } from './schema.ts'

type Deps = { table: MainTable; clock: Clock }

export const openStateOf = (calendar: Calendar, month: string, nowMs: number) =>
  todayIn(calendar, nowMs) > daysOfMonth(month).to ? ('ended' as const) : ('running' as const)

/** Names decide between equal amounts, so the same month always gets the same cents. */
const byAmount = (a: { amount: bigint; name: string }, b: { amount: bigint; name: string }) =>
  Number(b.amount - a.amount) || a.name.localeCompare(b.name, 'en')

const inLineOrder = (a: ExactLine, b: ExactLine) =>
  (a.correctedMonth ?? '').localeCompare(b.correctedMonth ?? '') ||
  Number(a.kind === 'agent') - Number(b.kind === 'agent') ||
  byAmount(a, b) ||
  (a.purpose ?? '').localeCompare(b.purpose ?? '', 'en')

async function nameTeams(deps: Deps, tenantId: TenantId, teams: Map<string | null, GatheredTeam>) {
  const lines = [...teams.values()].flatMap(({ work, tags }) => [
    ...work.values(),
    ...tags.values(),
  ])
  const ofKind = (kind: GatheredLine['kind']) => lines.filter((line) => line.kind === kind)
  const teamIds = [...teams.keys()].map((key) => ({ key }))
  const purposes = lines.map(({ purpose }) => ({ key: purpose }))
  const [team, agent, tag, purpose] = await Promise.all([
    nameOwners(deps, tenantId, 'team', teamIds),
    nameOwners(deps, tenantId, 'agent', ofKind('agent')),
    nameOwners(deps, tenantId, 'tag', ofKind('tag')),
    nameOwners(deps, tenantId, 'purpose', purposes),
  ])

  function nameLine({ key, ...line }: GatheredLine): ExactLine {
    if (line.kind === 'tag') return { ...line, name: tag(key).name }
    if (line.kind !== 'agent') return line
    return { ...line, name: agent(key).name, purpose: purpose(line.purpose).name }
  }
  const named = (gathered: GatheredTeam['work']) =>
    [...gathered.values()]
      .filter(({ amount, calls }) => amount !== 0n || calls > 0)
      .map(nameLine)
      .sort(inLineOrder)

  return [...teams].map(
    ([teamId, { work, tags, models, estimated }]): ExactTeam => ({
      teamId,
      // Its label tells a deleted team from a later one of the same name.
      name: team(teamId).label,
      estimated,
      work: named(work),
      tags: named(tags),
      models: named(models),
    }),
  )
}

/** Tags are read after the rest, and a call may be counted in between. */
function untaggedRest({ work, tags }: ExactTeam): ExactLine[] {
  const [whole, tagged] = [totalOf(work), totalOf(tags)]
  if (whole.amount === tagged.amount) return []
  const rest = { amount: whole.amount - tagged.amount, calls: whole.calls - tagged.calls }
  return [
    { kind: 'tag', name: 'Still being counted', purpose: null, correctedMonth: null, ...rest },
  ]
}

const inTeamOrder = (a: ExactTeam, b: ExactTeam) =>
  Number(a.teamId === null) - Number(b.teamId === null) || a.name.localeCompare(b.name, 'en')

/** The month's draft as it stands, and whether all of its reads saw the same amounts. */
export async function drawStatement(
  deps: Deps,
  tenantId: TenantId,
  calendar: Calendar,
  month: string,
): Promise<{ draft: Statement; isSteady: boolean }> {
  const [tenant] = await Promise.all([getTenant(deps.table, tenantId), catchUp(deps, tenantId)])
  const teams = await nameTeams(deps, tenantId, await gatherTeams(deps, tenantId, month))
  const whole = teams.map((team) => ({ ...team, tags: [...team.tags, ...untaggedRest(team)] }))

  const draft = {
    month,
    state: openStateOf(calendar, month, deps.clock.now()),
    draft: true,
    closedAt: null,
    organisation: tenant.name,
    timeZone: calendar.timeZone,
    ...daysOfMonth(month),
    ...roundTeams(whole.sort(inTeamOrder)),
  }
  return { draft, isSteady: teams.every((team) => untaggedRest(team).length === 0) }
}
