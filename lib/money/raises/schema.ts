import * as z from 'zod'
import { BudgetScopeKind, exactly, PeriodKind, Timestamp } from '../../kernel/schema.ts'
import { SignedUsd, Usd } from '../schema.ts'

export const RaiseStatus = z.enum(['open', 'granted', 'declined'])

/** Where the caller stands with a budget that has refused them. */
export const OwnRaise = z.object({
  status: RaiseStatus.nullable().describe(
    'Of their request in this period, if they have made one.',
  ),
  mayAsk: z.boolean(),
  askNames: z.array(z.string()).describe('The first of those whom a request reaches.'),
  askCount: z.int(),
  limitUsd: Usd.nullable().describe('What binds the caller now. Null if it no longer does.'),
  isOperatorsCap: z.boolean(),
  resetsAt: Timestamp.nullable(),
})
export type OwnRaise = z.infer<typeof OwnRaise>

/** A request for more. It says who and which budget, and nothing of the work. */
export const Raise = z.object({
  id: z.string(),
  asker: z.object({ id: z.string(), name: z.string() }),
  askedAt: Timestamp,
  budget: z.object({
    id: z.string(),
    scope: BudgetScopeKind,
    name: z.string(),
    period: PeriodKind,
  }),
  limitUsd: Usd,
  spentUsd: SignedUsd.describe("Under a default, the asker's own."),
  operatorCapUsd: Usd.nullable(),
})
export type Raise = z.infer<typeof Raise>

export const DecideRaiseInput = z.discriminatedUnion('action', [
  exactly({ action: z.literal('grant'), limitUsd: Usd.describe('The new limit.') }),
  exactly({ action: z.literal('decline') }),
])
export type DecideRaiseInput = z.infer<typeof DecideRaiseInput>

export const DecidedRaise = z.object({
  id: z.string(),
  status: RaiseStatus,
  budgetId: z.string().describe("After a grant under a default, the asker's new budget."),
})
export type DecidedRaise = z.infer<typeof DecidedRaise>
