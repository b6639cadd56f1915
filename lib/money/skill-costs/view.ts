import { formatUsd } from '../amount.ts'
import { addFigures, type Figures, figuresOf, type Sums } from './figures.ts'
import { medianOf, percentileOf } from './histogram.ts'
import type { SkillCosts, SkillFigures, SkillVersionCosts } from './schema.ts'
import type { Stat } from './stat.ts'

/** The stats of one name: in the days asked for, in those before them, and each version's lifetime. */
type SkillStats = { current: Stat[]; previous: Stat[]; lifetimes: Stat[] }

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? []
    group.push(item)
    groups.set(keyOf(item), group)
  }
  return groups
}

const usdOrNull = (amount: bigint | undefined) => (amount === undefined ? null : formatUsd(amount))

const each = (amount: bigint, count: bigint) =>
  count > 0n ? (2n * amount + count) / (2n * count) : undefined

export const shareOf = (part: bigint, whole: bigint) =>
  whole > 0n ? Number(part) / Number(whole) : null

const meanOf = ({ workedAmount, worked }: Sums) => each(workedAmount, worked)

const changeOf = (now: bigint | undefined, before: bigint | undefined) =>
  now === undefined || before === undefined ? null : shareOf(now - before, before)

export function viewFigures({ sums, histogram }: Figures, below = sums.belowSkill): SkillFigures {
  const calls = sums.succeeded + sums.failed + sums.cancelled + sums.unknown
  return {
    costUsd: formatUsd(sums.amount),
    inclusiveUsd: formatUsd(sums.amount + below),
    estimatedUsd: formatUsd(sums.estimated),
    repairUsd: formatUsd(sums.repairs),
    repairShare: shareOf(sums.repairs, sums.amount - sums.trials),
    trialUsd: formatUsd(sums.trials),
    cacheSavingsUsd: formatUsd(sums.cacheSavings),
    calls: Number(calls),
    succeeded: Number(sums.succeeded),
    failed: Number(sums.failed),
    cancelled: Number(sums.cancelled),
    unknown: Number(sums.unknown),
    computed: Number(sums.computed),
    refused: Number(calls - sums.worked - sums.computed),
    failureRate: shareOf(sums.failed, sums.succeeded + sums.failed),
    meanUsd: usdOrNull(meanOf(sums)),
    medianUsd: usdOrNull(medianOf(histogram)),
    p95Usd: usdOrNull(percentileOf(histogram, 95n)),
    perSuccessUsd: usdOrNull(each(sums.endedAmount, sums.succeeded)),
  }
}

function baselineOf(now: Figures, before: Figures) {
  const { costUsd, calls, meanUsd, failureRate } = viewFigures(before)
  const meanChange = changeOf(meanOf(now.sums), meanOf(before.sums))
  return { costUsd, calls, meanUsd, failureRate, meanChange }
}

function comparePeriods(now: Figures, previous: Stat[]) {
  const before = addFigures(previous.map(({ sums }) => figuresOf(sums)))
  return { ...baselineOf(now, before), costChange: changeOf(now.sums.amount, before.sums.amount) }
}

/** Stats come oldest first, so a renamed agent has its latest name. */
export function agentsOf(stats: Stat[]) {
  const names = new Map(stats.flatMap(({ agents }) => Object.entries(agents)))
  return [...names].map(([id, name]) => ({ id, name })).sort((a, b) => a.name.localeCompare(b.name))
}

function viewVersion(skillId: string, version: number, stats: SkillStats): SkillVersionCosts {
  const isIt = ({ skill }: Stat) => skill.id === skillId && skill.version === version
  const current = stats.current.filter(isIt)
  const figures = addFigures(current)
  const [earlier] = stats.lifetimes
    .filter(
      ({ skill, sums }) => skill.id === skillId && skill.version < version && sums.worked > 0n,
    )
    .sort((a, b) => b.skill.version - a.skill.version)
  return {
    skillId,
    version,
    agents: agentsOf(current),
    ...viewFigures(figures, figures.sums.belowVersion),
    previousVersion: earlier
      ? { version: earlier.skill.version, ...baselineOf(figures, earlier) }
      : null,
    previousPeriod: comparePeriods(figures, stats.previous.filter(isIt)),
  }
}

/** Splits the stats by a key, and gives the dearest group first. */
export function dearestFirst(stats: Stat[], keyOf: (stat: Stat) => string): [string, Stat[]][] {
  const groups = [...groupBy(stats, keyOf)].map(([key, group]) => {
    const amount = group.reduce((total, { sums }) => total + sums.amount, 0n)
    return { key, group, amount }
  })
  groups.sort((a, b) => Number(b.amount - a.amount) || a.key.localeCompare(b.key))
  return groups.map(({ key, group }) => [key, group])
}

/** A made id has one underscore, and those of shipped skills are words. */
const isShippedId = (id: string) => id.split('_').length > 2

export function viewSkill(name: string, stats: SkillStats, removed: boolean): SkillCosts {
  const figures = addFigures(stats.current)
  const definitions = dearestFirst(stats.current, ({ skill }) => skill.id)
  const versions = definitions.flatMap(([skillId, group]) =>
    [...new Set(group.map(({ skill }) => skill.version))]
      .sort((a, b) => b - a)
      .map((version) => viewVersion(skillId, version, stats)),
  )
  return {
    name,
    removed,
    builtIn:
      stats.lifetimes.length > 0 && stats.lifetimes.every(({ skill }) => isShippedId(skill.id)),
    agents: agentsOf(stats.current),
    ...viewFigures(figures),
    previousPeriod: comparePeriods(figures, stats.previous),
    versions,
  }
}
