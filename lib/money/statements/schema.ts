import * as z from 'zod'
import { Timestamp } from '../../kernel/schema.ts'
import { SignedUsd } from '../schema.ts'

export const Month = z
  .string('Give a month such as 2027-03.')
  .regex(/^[12]\d{3}-(0[1-9]|1[0-2])$/, 'Give a month such as 2027-03.')

export const MonthInput = z.object({ month: Month })

const figures = {
  calls: z.int(),
  /** In whole cents. The parts of anything sum to it exactly. */
  amountUsd: SignedUsd,
  /** As the ledger has it, which is less than a cent from that. */
  exactUsd: SignedUsd,
}

export const StatementLine = z.object({
  /** An `agent` line is that agent's work of no skill, for one purpose. */
  kind: z.enum(['skill', 'agent', 'tag', 'model']),
  name: z.string(),
  purpose: z.string().nullable(),
  /** Set if the line is the corrections made this month to that work, with the calls' month. */
  correctedMonth: Month.nullable(),
  ...figures,
})
export type StatementLine = z.infer<typeof StatementLine>

/** Each of the three lists is the whole of the team's amount, divided another way. */
export const TeamStatement = z.object({
  teamId: z.string().nullable(),
  name: z.string(),
  ...figures,
  /** The part that is a worst case, as its calls ended without a token count. */
  estimatedUsd: SignedUsd,
  work: z.array(StatementLine),
  tags: z.array(StatementLine),
  models: z.array(StatementLine),
})
export type TeamStatement = z.infer<typeof TeamStatement>

export const StatementSummary = z.object({
  month: Month,
  /** A month is `running` until it has `ended`. Until it is `closed`, its statement is a draft. */
  state: z.enum(['running', 'ended', 'closed']),
  closedAt: Timestamp.nullable(),
  ...figures,
})
export type StatementSummary = z.infer<typeof StatementSummary>

export const Statement = StatementSummary.extend({
  draft: z.boolean(),
  organisation: z.string(),
  timeZone: z.string(),
  from: z.iso.date(),
  to: z.iso.date(),
  teams: z.array(TeamStatement),
})
export type Statement = z.infer<typeof Statement>

export const StatementsQuery = z.object({ cursor: Month.optional() })
export type StatementsQuery = z.infer<typeof StatementsQuery>
