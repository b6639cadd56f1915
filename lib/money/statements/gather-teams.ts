import type { MainTable } from '../../aws/index.ts'
import type { Clock, TenantId } from '../../kernel/index.ts'
import { daysOfMonth } from '../calendar/periods.ts'
import type { CellOwners } from '../reports/cells.ts'
import { eachMatch } from '../reports/read-totals.ts'
import type { CostAxis } from '../schema.ts'
import { eachCorrection } from './correction-store.ts'
import type { ExactLine } from './round-teams.ts'

type Deps = { table: MainTable; clock: Clock }

/** Its `name` is the last that the rows keep, and its `purpose` is not yet in words. */
export type GatheredLine = ExactLine & { key: string | null }
type Lines = Map<string, GatheredLine>
export type GatheredTeam = Record<'work' | 'tags' | 'models', Lines> & { estimated: bigint }

type Heading = Pick<GatheredLine, 'kind' | 'key'> & Partial<GatheredLine>

function add(lines: Lines, heading: Heading, amount: bigint, calls = 0n) {
  const { kind, key, name = key ?? '', purpose = null, correctedMonth = null } = heading
  const identity = JSON.stringify([kind, key, purpose, correctedMonth])
  const before = lines.get(identity) ?? { amount: 0n, calls: 0 }
  const figures = { amount: before.amount + amount, calls: before.calls + Number(calls) }
  lines.set(identity, { kind, key, name, purpose, correctedMonth, ...figures })
}

const workOf = ({ skill, agent, purpose }: CellOwners): Heading =>
  skill
    ? { kind: 'skill', key: skill.name }
    : { kind: 'agent', key: agent?.id ?? null, name: agent?.name, purpose }

/** A month's exact amounts by team, from its rollups and its corrections. */
export async function gatherTeams(deps: Deps, tenantId: TenantId, month: string) {
  const teams = new Map<string | null, GatheredTeam>()
  function teamOf({ teamId = null }: CellOwners) {
    const blank = () => ({ work: new Map(), tags: new Map(), models: new Map(), estimated: 0n })
    const team = teams.get(teamId) ?? blank()
    teams.set(teamId, team)
    return team
  }

  const days = daysOfMonth(month)
  const cellsBy = (...by: CostAxis[]) => eachMatch(deps, tenantId, days, { by, filter: {} })

  for await (const { cells } of cellsBy('team', 'skill', 'agent', 'purpose', 'model')) {
    for (const { owners, sums } of cells) {
      const team = teamOf(owners)
      add(team.work, workOf(owners), sums.amount, sums.calls)
      add(team.models, { kind: 'model', key: owners.model ?? null }, sums.amount, sums.calls)
      team.estimated += sums.estimated
    }
  }
  for await (const { cells } of cellsBy('team', 'tag')) {
    for (const { owners, sums } of cells) {
      add(teamOf(owners).tags, { kind: 'tag', key: owners.tag ?? null }, sums.amount, sums.calls)
    }
  }

  // Rollups count a correction with its skill or agent. A statement moves it to a line of its own.
  for await (const { owners, amount, correctedMonth } of eachCorrection(
    deps.table,
    tenantId,
    month,
  )) {
    const { work } = teamOf(owners)
    const corrected = workOf(owners)
    add(work, corrected, -amount)
    add(work, { ...corrected, correctedMonth }, amount)
  }
  return teams
}
