import { type Actor, requireRight, type TenantId } from '../../kernel/index.ts'
import { formatUsd, sum } from '../amount.ts'
import type { Days } from '../calendar/periods.ts'
import { resolveDays } from '../reports/resolve-days.ts'
import type { DaysQuery } from '../reports/schema.ts'
import { catchUp, type Deps } from '../skill-costs/count-missed.ts'
import { addFigures, isNothing } from '../skill-costs/figures.ts'
import type { Stat } from '../skill-costs/stat.ts'
import { listGuidanceStats } from '../skill-costs/store.ts'
import { agentsOf, dearestFirst, groupBy, shareOf } from '../skill-costs/view.ts'
import { readTerms } from '../terms/read-terms.ts'
import type { GuidanceCostDetail, GuidanceCosts, GuidanceFigures } from './schema.ts'

function viewFigures(stats: Stat[]): GuidanceFigures {
  const { amount, trials, ofCalls, modelCalls, tokens } = addFigures(stats).sums
  return {
    shareUsd: formatUsd(amount),
    trialUsd: formatUsd(trials),
    ofCallsUsd: formatUsd(ofCalls),
    share: shareOf(amount, ofCalls),
    modelCalls: Number(modelCalls),
    tokens: Number(tokens),
  }
}

const viewUse = (stats: Stat[]) => ({ ...viewFigures(stats), agents: agentsOf(stats) })

function viewGuidance(name: string, stats: Stat[]): GuidanceCosts {
  const versions = dearestFirst(stats, ({ skill }) => skill.id).flatMap(([skillId, ofSkill]) =>
    [...groupBy(ofSkill, ({ skill }) => skill.version)]
      .sort(([one], [other]) => other - one)
      .map(([version, ofVersion]) => ({ skillId, version, ...viewUse(ofVersion) })),
  )
  const newest = stats.toSorted((one, other) => other.skill.version - one.skill.version)[0]
  return { name, title: newest?.skill.title ?? name, ...viewUse(stats), versions }
}

async function readStats({ table }: Deps, tenantId: TenantId, days: Days) {
  return (await listGuidanceStats(table, tenantId, days)).filter((stat) => !isNothing(stat))
}

/** What stands beside the skills' costs, the dearest first. It checks no rights. */
export async function readGuidanceCosts(deps: Deps, tenantId: TenantId, days: Days) {
  const stats = await readStats(deps, tenantId, days)
  const byName = dearestFirst(stats, ({ skill }) => skill.name)
  return {
    guidanceUsd: formatUsd(sum(stats.map(({ sums }) => sums.amount))),
    guidance: byName.map(([name, ofName]) => viewGuidance(name, ofName)),
  }
}

/** A name that was in no prompt in these days has figures of zero. */
export async function reportGuidance(
  deps: Deps,
  actor: Actor,
  name: string,
  query: DaysQuery,
): Promise<GuidanceCostDetail> {
  requireRight(actor, 'finance')
  const { tenantId } = actor
  const [{ calendar }] = await Promise.all([readTerms(deps, tenantId), catchUp(deps, tenantId)])
  const days = resolveDays(query, calendar, deps.clock.now())
  const stats = (await readStats(deps, tenantId, days)).filter(({ skill }) => skill.name === name)
  const byDay = groupBy(stats, ({ period }) => period)
  return {
    ...days,
    skill: viewGuidance(name, stats),
    days: [...byDay].map(([day, ofDay]) => ({ day, ...viewFigures(ofDay) })),
  }
}
