import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { Id, Role } from '../../kernel/schema.ts'

export const WaitMinutes = z
  .int()
  .min(1)
  .max(limits.waitDays * 24 * 60, `A run can wait ${limits.waitDays} days at most.`)

export const Approver = z.discriminatedUnion('kind', [
  /** Whoever started the run at the root. */
  z.object({ kind: z.literal('starter') }),
  z.object({ kind: z.literal('person'), personId: Id }),
  z.object({ kind: z.literal('role'), role: Role }),
])
export type Approver = z.infer<typeof Approver>

/** Who is asked for an approval or an answer, and how long they have. */
export const Review = z.object({
  approver: Approver.default({ kind: 'starter' }),
  timeoutMinutes: WaitMinutes.default(7 * 24 * 60),
})
export type Review = z.infer<typeof Review>
