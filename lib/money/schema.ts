import * as z from 'zod'
import { Timestamp } from '../kernel/schema.ts'

/** Money as the API gives it. Inside, it is a `bigint` of 10⁻⁹ USD. */
export const Usd = z
  .string('Give an amount of USD as a string, such as "12.50".')
  .regex(/^\d{1,12}(\.\d{1,9})?$/, 'Give an amount of USD such as "12.50", to 9 decimals at most.')

/** A correction can be a credit, so a sum of rows can be below zero. */
export const SignedUsd = z
  .string('Give an amount of USD as a string, such as "-12.50".')
  .regex(
    /^-?\d{1,12}(\.\d{1,9})?$/,
    'Give an amount of USD such as "-12.50", to 9 decimals at most.',
  )

export { PeriodKind } from '../kernel/schema.ts'

export const SetBudgetInput = z.object({
  /** Null lifts the limit. */
  limitUsd: Usd.nullable(),
  period: z.literal('month').default('month'),
  revision: z.int().nonnegative().optional(),
})
export type SetBudgetInput = z.infer<typeof SetBudgetInput>

export const BudgetView = z.object({
  limitUsd: Usd.nullable(),
  spentUsd: SignedUsd,
  heldUsd: Usd,
  period: z.literal('month'),
  resetsAt: Timestamp,
  revision: z.int(),
})
export type BudgetView = z.infer<typeof BudgetView>

export const CostAxis = z.enum(['skill', 'agent', 'user', 'team', 'tag', 'model', 'space', 'day'])
export type CostAxis = z.infer<typeof CostAxis>

const Day = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })], {
    error: 'Give a day such as 2026-03-31.',
  })
  .refine((day) => /^[12]/.test(day), 'Give a year from 1000 to 2999.')

export const CostQuery = z.object({
  groupBy: CostAxis.default('skill'),
  from: Day.optional().describe('The first day, in UTC. By default the first of the month.'),
  to: Day.optional().describe('The last day, included. By default today.'),
})
export type CostQuery = z.infer<typeof CostQuery>

export const CostRow = z.object({
  key: z.string().nullable(),
  label: z.string(),
  costUsd: Usd,
  /** The part of the cost that is a worst case, as its calls ended without a token count. */
  estimatedUsd: Usd,
  calls: z.int(),
})
export type CostRow = z.infer<typeof CostRow>

export const CostReport = z.object({
  from: z.iso.date(),
  to: z.iso.date(),
  totalUsd: Usd,
  rows: z.array(CostRow),
})
export type CostReport = z.infer<typeof CostReport>
