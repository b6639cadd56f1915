import { monthOf } from '../calendar.ts'
import type { AccountRef } from './account-store.ts'
import type { BudgetList } from './store.ts'

/** A limit on one piece of work, for its lifetime. Without a limit it only keeps count. */
export type Cap = { id: string; limit: bigint | null }

export type LimitedAccount = { ref: AccountRef; limit: bigint | null; isCap: boolean }

export const accountOfCap = (capId: string): AccountRef => ({ budgetId: capId, period: 'lifetime' })

/** Every account that a call made now must hold on. */
export const accountsFor = (list: BudgetList, caps: Cap[], nowMs: number): LimitedAccount[] => [
  ...list.budgets.map(({ id, limit }) => ({
    ref: { budgetId: id, period: monthOf(nowMs) },
    limit,
    isCap: false,
  })),
  ...caps.map(({ id, limit }) => ({ ref: accountOfCap(id), limit, isCap: true })),
]
