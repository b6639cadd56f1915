import { type Actor, RetinueError, requireRight, type TenantId } from '../../kernel/index.ts'
import { formatUsd, sum } from '../amount.ts'
import type { Days } from '../calendar/periods.ts'
import { readGuidanceCosts } from '../guidance-costs/report-guidance.ts'
import { nameOwners } from '../names/name-owners.ts'
import { readTotals } from '../reports/read-totals.ts'
import { daysBefore, resolveDays } from '../reports/resolve-days.ts'
import type { DaysQuery } from '../reports/schema.ts'
import { readTerms } from '../terms/read-terms.ts'
import { binsOf } from './bins.ts'
import { catchUp, type Deps } from './count-missed.ts'
import { addFigures, isNothing } from './figures.ts'
import type { SkillCostDetail, SkillCostReport } from './schema.ts'
import type { Stat } from './stat.ts'
import { listDayStats, listLifetimeStats, listUserStats } from './store.ts'
import { dearestFirst, groupBy, viewFigures, viewSkill } from './view.ts'

/** A stat is left empty when its one use moves to an earlier day. */
const withoutEmpty = (stats: Stat[]) => stats.filter((stat) => !isNothing(stat))

const nameOfSkill = ({ skill }: Stat) => skill.name

async function readStats(deps: Deps, tenantId: TenantId, query: DaysQuery) {
  const [{ calendar }] = await Promise.all([readTerms(deps, tenantId), catchUp(deps, tenantId)])
  const days = resolveDays(query, calendar, deps.clock.now())
  const previous = daysBefore(days)
  const [now, before, ever] = await Promise.all([
    listDayStats(deps.table, tenantId, days),
    listDayStats(deps.table, tenantId, previous),
    listLifetimeStats(deps.table, tenantId),
  ])
  const current = withoutEmpty(now)
  const byName = {
    current: groupBy(current, nameOfSkill),
    previous: groupBy(before, nameOfSkill),
    lifetimes: groupBy(ever, nameOfSkill),
  }
  const statsOf = (name: string) => ({
    current: byName.current.get(name) ?? [],
    previous: byName.previous.get(name) ?? [],
    lifetimes: byName.lifetimes.get(name) ?? [],
  })
  return { days, previous, current, statsOf }
}

/** Skills go by their names, as in every other report, and the dearest is first. */
export async function reportSkills(
  deps: Deps,
  actor: Actor,
  query: DaysQuery,
): Promise<SkillCostReport> {
  requireRight(actor, 'finance')
  const { tenantId } = actor
  const { days, previous, current, statsOf } = await readStats(deps, tenantId, query)
  const [noSkill] = await readTotals(deps, tenantId, days, 'skill', { skill: null })
  const names = dearestFirst(current, nameOfSkill).map(([key]) => ({ key }))
  const nameOf = await nameOwners(deps, tenantId, 'skill', names)

  const ofSkills = sum(current.map(({ sums }) => sums.amount))
  const ofNoSkill = noSkill?.amount ?? 0n
  return {
    ...days,
    previous,
    skillsUsd: formatUsd(ofSkills),
    noSkillUsd: formatUsd(ofNoSkill),
    totalUsd: formatUsd(ofSkills + ofNoSkill),
    skills: names.map(({ key }) => viewSkill(key, statsOf(key), nameOf(key).gone)),
    ...(await readGuidanceCosts(deps, tenantId, days)),
  }
}

async function listUsers(deps: Deps, tenantId: TenantId, name: string, days: Days) {
  const stats = withoutEmpty(await listUserStats(deps.table, tenantId, name, days))
  const users = dearestFirst(stats, ({ principalId = '' }) => principalId)
  const nameOf = await nameOwners(
    deps,
    tenantId,
    'user',
    users.map(([key]) => ({ key })),
  )
  return users.map(([id, theirs]) => {
    const { calls, costUsd } = viewFigures(addFigures(theirs))
    return { id, name: nameOf(id).label, calls, costUsd }
  })
}

export async function reportSkill(
  deps: Deps,
  actor: Actor,
  name: string,
  query: DaysQuery,
): Promise<SkillCostDetail> {
  requireRight(actor, 'finance')
  const { days, previous, statsOf } = await readStats(deps, actor.tenantId, query)
  const stats = statsOf(name)
  if (stats.lifetimes.length === 0) {
    throw new RetinueError('not_found', `No skill named ${name} has been used.`)
  }

  const nameOf = await nameOwners(deps, actor.tenantId, 'skill', [{ key: name }])
  const byDay = groupBy(stats.current, ({ period }) => period)
  return {
    ...days,
    previous,
    skill: viewSkill(name, stats, nameOf(name).gone),
    days: [...byDay].map(([day, ofDay]) => ({ day, ...viewFigures(addFigures(ofDay)) })),
    histogram: binsOf(addFigures(stats.current).histogram),
    users: await listUsers(deps, actor.tenantId, name, days),
  }
}
