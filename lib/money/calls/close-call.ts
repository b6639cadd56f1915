import type { MainTable } from '../../aws/index.ts'
import { backoffMs, type Clock } from '../../kernel/index.ts'
import { type AccountRef, settleHold } from '../budgets/account-store.ts'
import type { Charge, ClosedCall, OpenCall } from '../ledger/record.ts'
import { recordClosedCall } from '../ledger/store.ts'

/** Closes the record, then settles whatever amount it closed with, ours or an earlier writer's. */
export async function closeAndSettle(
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

const mostAttempts = 3

/** Books a call that was sent. It tries more than once, as failing loses a paid answer. */
export async function closeCall(
  deps: { table: MainTable; clock: Clock },
  call: OpenCall,
  charge: Charge,
) {
  const { quantities = {}, prices = {} } = charge
  const row = { ...call, ...charge, quantities, prices, state: 'booked' as const }
  for (let attempt = 1; ; attempt++) {
    try {
      return await closeAndSettle(deps.table, call, row)
    } catch (error) {
      if (attempt === mostAttempts) throw error
      await deps.clock.sleep(backoffMs(attempt, { firstMs: 100, mostMs: 1000 }))
    }
  }
}

/** Gives back the holds of a call that was never sent. */
export function voidCall(
  table: MainTable,
  call: Pick<OpenCall, 'tenantId' | 'callId' | 'held' | 'accounts'>,
) {
  const { tenantId, callId } = call
  return closeAndSettle(table, call, { state: 'void', tenantId, callId })
}
