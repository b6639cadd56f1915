import * as z from 'zod'
import { TenantId } from '../../kernel/index.ts'
import { Amount } from '../amount.ts'
import { AccountRef } from '../budgets/account-store.ts'
import { Owners } from '../owners.ts'

/** A call that holds money and may be under way. */
export const OpenCall = z.object({
  state: z.literal('open'),
  tenantId: TenantId,
  callId: z.string(),
  held: Amount,
  accounts: z.array(AccountRef),
  owners: Owners,
})
export type OpenCall = z.infer<typeof OpenCall>

const Charge = z.object({
  amount: Amount,
  /** The amount is the worst case, because the call ended without saying what it used. */
  estimated: z.boolean(),
  /** What was used and at what price, by kind, in the caller's units. */
  quantities: z.record(z.string(), z.number()).default({}),
  prices: z.record(z.string(), z.string()).default({}),
})
export type Charge = z.input<typeof Charge> & { amount: bigint }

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
