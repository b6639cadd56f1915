import { lifetime } from '../calendar/periods.ts'
import type { TitledSkill } from '../ledger/guidance-share.ts'
import { dayOfCall, type LedgerRow } from '../ledger/record.ts'
import { isTrial, type SkillOwner } from '../owners.ts'
import { addFigures, type Figures, figuresOf, negateFigures } from './figures.ts'

/** The figures of one version of a skill: for a day, for one person's day, or for its lifetime. */
export type Stat = Figures & {
  period: string
  skill: TitledSkill
  principalId?: string
  /** Its amount is a share of other owners' costs. */
  isGuidance?: true
  /** The names of the agents that ran it, by their ids. */
  agents: Record<string, string>
}

/** One range of ids holds all skills' days, another all guidance's, and another one skill's users'. */
export function statId({ period, skill, principalId, isGuidance }: Stat): string {
  const { name, id, version } = skill
  if (isGuidance) return [guidancePrefix, period, name, id, version].join('#')
  if (principalId === undefined) return [period, name, id, version].join('#')
  return [userPrefix(name), period, id, version, principalId].join('#')
}

export const guidancePrefix = 'guidance'

export const userPrefix = (skillName: string) => `user#${skillName}`

/** Adds the change to the stat of the same id. */
export function addStat(stats: Map<string, Stat>, change: Stat): void {
  const before = stats.get(statId(change))
  const agents = { ...before?.agents, ...change.agents }
  const figures = addFigures(before ? [before, change] : [change])
  stats.set(statId(change), { ...change, ...figures, agents })
}

export const negateStat = (stat: Stat): Stat => ({ ...stat, ...negateFigures(stat) })

/** A change to a day, with the same change to the lifetime and the person. Those keep only sums. */
export function spread(stat: Stat, principalId: string): Stat[] {
  const brief = { ...stat, histogram: [], agents: {} }
  return [stat, { ...brief, period: lifetime.key }, { ...brief, principalId }]
}

const isSameVersion = (a: SkillOwner, b: SkillOwner) => a.id === b.id && a.version === b.version

/** By day alone: a row can have 50 of them, and a transaction takes 100 items. */
function statsOfGuidance(row: LedgerRow): Stat[] {
  const { guidance = [], owners, correction } = row
  const agents = { [owners.agent.id]: owners.agent.name }
  const modelCalls = correction ? 0n : 1n
  return guidance.map(({ skill, amount, tokens }) => {
    const trials = isTrial(owners) ? amount : 0n
    const figures = figuresOf({
      amount,
      trials,
      tokens: BigInt(tokens),
      modelCalls,
      ofCalls: row.amount,
    })
    return { period: dayOfCall(row), skill, isGuidance: true, agents, ...figures }
  })
}

/** What a row adds to its skill, and to those around it. A skill that calls itself counts it once. */
export function statsOfRow(row: LedgerRow): Stat[] {
  const { amount, estimated, cacheSavings = 0n, owners } = row
  const period = dayOfCall(row)
  const stats: Stat[] = []

  if (owners.skill) {
    const figures = figuresOf({
      amount,
      cacheSavings,
      estimated: estimated ? amount : 0n,
      repairs: owners.purpose === 'repair' ? amount : 0n,
      trials: isTrial(owners) ? amount : 0n,
    })
    const agents = { [owners.agent.id]: owners.agent.name }
    stats.push({ period, skill: owners.skill, agents, ...figures })
  }
  for (const skill of owners.viaSkills ?? []) {
    if (stats.some((stat) => isSameVersion(stat.skill, skill))) continue
    const isCounted = stats.some((stat) => stat.skill.name === skill.name)
    const figures = figuresOf({ belowVersion: amount, belowSkill: isCounted ? 0n : amount })
    stats.push({ period, skill, agents: {}, ...figures })
  }
  return [...stats.flatMap((stat) => spread(stat, owners.principalId)), ...statsOfGuidance(row)]
}
