import type { MainTable } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { idOfAccount, readAccount } from '../budgets/account-store.ts'
import type { BoundedAccount } from '../budgets/accounts-for.ts'
import { sharedReads } from './shared-reads.ts'

type Balance = { spent: bigint; committed: bigint; holds: number }

/** An account's bounds, with a balance that the waiting calls of this process share. */
export type Room = { account: BoundedAccount; balance: Balance }

const shareBalance = sharedReads<Balance>()

export function measureRooms(
  table: MainTable,
  tenantId: TenantId,
  accounts: BoundedAccount[],
  mark: number,
) {
  async function measure(account: BoundedAccount): Promise<Room> {
    const key = `${tenantId} ${idOfAccount(account.ref)}`
    const balance = await shareBalance(table, key, mark, async () => {
      const { spent, committed, holds } = await readAccount(table, tenantId, account.ref)
      return { spent, committed, holds: holds.length }
    })
    return { account, balance }
  }
  const bounded = accounts.filter(
    ({ limit, mostHolds }) => limit !== null || mostHolds !== undefined,
  )
  return Promise.all(bounded.map(measure))
}

/** As much of an amount as every limit leaves, beside what is spent or also what is held. */
export function fitInto(rooms: Room[], beside: 'spent' | 'committed', amount: bigint): bigint {
  let fitting = amount
  for (const { account, balance } of rooms) {
    const left = account.limit === null ? amount : account.limit - balance[beside]
    if (left < fitting) fitting = left
  }
  return fitting
}

export const isFull = ({ account, balance }: Room) =>
  balance.holds >= (account.mostHolds ?? Infinity)

/** Tells the others who share these balances, so that no more of them try than there is room for. */
export function claim(rooms: Room[], amount: bigint): void {
  for (const { balance } of rooms) {
    balance.committed += amount
    balance.holds++
  }
}
