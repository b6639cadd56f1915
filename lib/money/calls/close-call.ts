import type { MainTable } from '../../aws/index.ts'
import { type AccountRef, settleHold } from '../budgets/account-store.ts'
import type { Charge, ClosedCall, OpenCall } from '../ledger/record.ts'
import { recordClosedCall } from '../ledger/store.ts'

/** Closes the record, then settles whatever amount it closed with, ours or an earlier writer's. */
async function closeAndSettle(
  table: MainTable,
  holding: { held: bigint; accounts: AccountRef[] },
  closing: ClosedCall,
): Promise<{ amount: bigint }> {
  const closed = await recordClosedCall(table, closing)
  const amount = closed.state === 'booked' ? closed.amount : 0n
  const hold = { callId: closed.callId, held: holding.held }
  await Promise.all(
    holding.accounts.map((ref) => settleHold(table, closed.tenantId, ref, hold, amount)),
  )
  return { amount }
}

/** Books a call that was sent. Safe to repeat: the first charge stands. */
export function closeCall(deps: { table: MainTable }, call: OpenCall, charge: Charge) {
  const { quantities = {}, prices = {} } = charge
  return closeAndSettle(deps.table, call, {
    ...call,
    ...charge,
    quantities,
    prices,
    state: 'booked',
  })
}

/** Gives back the holds of a call that was never sent. */
export function voidCall(
  table: MainTable,
  call: Pick<OpenCall, 'tenantId' | 'callId' | 'held' | 'accounts'>,
) {
  const { tenantId, callId } = call
  return closeAndSettle(table, call, { state: 'void', tenantId, callId })
}
