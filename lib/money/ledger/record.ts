import * as z from 'zod'
import { TenantId, timeOfId } from '../../kernel/index.ts'
import { Amount } from '../amount.ts'
import { AccountRef } from '../budgets/account-store.ts'
import { utcDayOf } from '../calendar/utc.ts'
import { Owners } from '../owners.ts'

/** A call that holds money and may be under way. */
export const OpenCall = z.object({
  state: z.literal('open'),
  tenantId: TenantId,
  callId: z.string(),
  /** The tenant's day when the call was opened. Read it with `dayOfCall`. */
  day: z.string().optional(),
  held: Amount,
  accounts: z.array(AccountRef),
  owners: Owners,
})
export type OpenCall = z.infer<typeof OpenCall>

/** A call without a day is from before its tenant could choose a time zone. */
export const dayOfCall = ({ day, callId }: Pick<OpenCall, 'day' | 'callId'>) =>
  day ?? utcDayOf(timeOfId(callId))

const Charge = z.object({
  /** What the tenant pays, which is what budgets and reports count. */
  amount: Amount,
  /** The same at list prices, and before the markup. Each is left out where it equals `amount`. */
  listAmount: Amount.optional(),
  providerAmount: Amount.optional(),
  /** What the prompt would have cost more without the cache. Writing to it counts against this. */
  cacheSavings: Amount.optional(),
  /** On a row that corrects an earlier one. It has that row's owners, and is not a call. */
  correction: z.object({ callId: z.string(), reason: z.string(), byId: z.string() }).optional(),
  /** The amount is the worst case, because the call ended without saying what it used. */
  estimated: z.boolean(),
  /** What was used and at what price, by kind, in the caller's units. */
  quantities: z.record(z.string(), z.number()).default({}),
  prices: z.record(z.string(), z.string()).default({}),
})
export type Charge = Partial<z.output<typeof Charge>> & { amount: bigint; estimated: boolean }

/** A call that was sent and has closed. It never changes again. */
export const LedgerRow = OpenCall.extend({ state: z.literal('booked'), ...Charge.shape })
export type LedgerRow = z.infer<typeof LedgerRow>

/** A call that was never sent. It stays for a while, to stop its late writes from opening it. */
const VoidCall = OpenCall.pick({ tenantId: true, callId: true }).extend({
  state: z.literal('void'),
})

export const CallRecord = z.discriminatedUnion('state', [OpenCall, LedgerRow, VoidCall])
export type CallRecord = z.infer<typeof CallRecord>
export type ClosedCall = Exclude<CallRecord, OpenCall>
