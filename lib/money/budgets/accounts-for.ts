import { periodOf } from '../calendar/periods.ts'
import type { Terms } from '../terms/read-terms.ts'
import type { AccountRef } from './account-store.ts'

/** A limit on one piece of work, for its lifetime. Without a limit it only keeps count. */
export type Cap = { id: string; limit: bigint | null }

export type LimitedAccount = { ref: AccountRef; limit: bigint | null; isCap: boolean }

export const accountOfCap = (capId: string): AccountRef => ({ budgetId: capId, period: 'lifetime' })

/** Every account that a call of this day must hold on. */
export const accountsFor = ({ list }: Terms, caps: Cap[], day: string): LimitedAccount[] => [
  ...list.budgets.map(({ id, period, limit }) => ({
    ref: { budgetId: id, period: periodOf(period, day).key },
    limit,
    isCap: false,
  })),
  ...caps.map(({ id, limit }) => ({ ref: accountOfCap(id), limit, isCap: true })),
]
