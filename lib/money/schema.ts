import * as z from 'zod'
import { Timestamp } from '../kernel/schema.ts'

/** Money as the API gives it. Inside, it is a `bigint` of 10⁻⁹ USD. */
export const Usd = z
  .string('Give an amount of USD as a string, such as "12.50".')
  .regex(/^\d{1,12}(\.\d{1,9})?$/, 'Give an amount of USD such as "12.50", to 9 decimals at most.')

/** A sum of rows, in a reply. Credits can take it below zero, and it can outgrow any one amount. */
export const SignedUsd = z.string().regex(/^-?\d+(\.\d{1,9})?$/)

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

export const CostAxis = z.enum([
  ...(['skill', 'skillVersion', 'agent', 'purpose', 'model'] as const),
  ...(['team', 'user', 'space', 'tag', 'day'] as const),
])
export type CostAxis = z.infer<typeof CostAxis>

export const Day = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })], {
    error: 'Give a day such as 2026-03-31.',
  })
  .refine((day) => /^[12]/.test(day), 'Give a year from 1000 to 2999.')

/** All personal skills are booked under this. No skill's own name starts with an underscore. */
export const personalSkillsName = '_personal_skills'

/** A skill's name or a label from a report, as people read it. Addresses and keys keep the name. */
export const skillLabel = (label: string) =>
  label.startsWith(personalSkillsName) ? 'Personal skills' : label
