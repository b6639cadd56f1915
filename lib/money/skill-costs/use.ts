import * as z from 'zod'
import { TenantId } from '../../kernel/index.ts'
import { Amount } from '../amount.ts'
import { dayOfCall, type LedgerRow } from '../ledger/record.ts'
import { isTrial, Owners, SkillOwner } from '../owners.ts'
import { figuresOf } from './figures.ts'
import { histogramOf } from './histogram.ts'
import { type Stat, spread } from './stat.ts'

/** How a run of a skill ended. A run that is retried by hand ends again, with a higher attempt. */
export const SkillEnd = z.object({
  tenantId: TenantId,
  runId: z.string(),
  skill: SkillOwner,
  principalId: z.string(),
  agent: Owners.shape.agent,
  startedAt: z.number(),
  attempt: z.int(),
  outcome: z.enum(['succeeded', 'failed', 'cancelled']),
  /** Its code did the work, so it needed no model. */
  computed: z.boolean().optional(),
})
export type SkillEnd = z.infer<typeof SkillEnd>

/**
 * One use of a skill, with its repairs and retries, which people know as a call of the skill. It
 * holds no content, and outlives its run. Its rows and its ends may arrive in any order.
 */
export const Use = z.object({
  runId: z.string(),
  skill: SkillOwner,
  principalId: z.string(),
  /** Left out until a model has done some work for it. */
  cost: z.object({ amount: Amount, firstDay: z.string() }).optional(),
  end: SkillEnd.pick({ attempt: true, outcome: true, agent: true, computed: true })
    .extend({ startDay: z.string() })
    .optional(),
})
export type Use = z.infer<typeof Use>

export const useId = ({ runId, skill }: Use) => [runId, skill.id, skill.version].join('#')

/** The use that a row belongs to, with nothing in it yet. A call outside any run is its own. */
export function useOfRow({ owners, callId, correction }: LedgerRow): Use | undefined {
  if (isTrial(owners)) return undefined
  const runId = owners.skillRunId ?? owners.runId ?? correction?.callId ?? callId
  return owners.skill ? { runId, skill: owners.skill, principalId: owners.principalId } : undefined
}

export function withRow(use: Use, row: LedgerRow): Use {
  const day = dayOfCall(row)
  const { amount, firstDay } = use.cost ?? { amount: 0n, firstDay: day }
  return {
    ...use,
    cost: { amount: amount + row.amount, firstDay: day < firstDay ? day : firstDay },
  }
}

export const withEnd = (use: Use, end: NonNullable<Use['end']>): Use =>
  use.end && use.end.attempt >= end.attempt ? use : { ...use, end }

/** What a use adds, as it stands. One that was refused would only drag the percentiles to zero. */
export function statsOfUse({ skill, principalId, cost, end }: Use): Stat[] {
  const period = cost?.firstDay ?? end?.startDay
  if (period === undefined) return []

  const amount = cost?.amount ?? 0n
  const sums = {
    [end?.outcome ?? 'unknown']: 1n,
    worked: cost ? 1n : 0n,
    computed: end?.computed && !cost ? 1n : 0n,
    workedAmount: amount,
    endedAmount: end ? amount : 0n,
  }
  const figures = figuresOf(sums, cost ? histogramOf(amount) : [])
  const agents = end ? { [end.agent.id]: end.agent.name } : {}
  return spread({ period, skill, agents, ...figures }, principalId)
}
