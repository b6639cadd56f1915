import { announce, type DomainEvent, type MainTable, transact } from '../../aws/index.ts'
import type { Actor, Clock, TenantId } from '../../kernel/index.ts'
import { findActor } from '../../tenants/index.ts'
import { formatUsd } from '../amount.ts'
import { changeTo } from '../budgets/settings.ts'
import { readTerms, type Terms } from '../terms/read-terms.ts'
import { hasLapsed, limitNow } from './limit-now.ts'
import { eachOpenRaise, type StoredRaise, saveRaise } from './store.ts'

type Deps = { table: MainTable; clock: Clock }
type Closing = { raise: StoredRaise; status: 'granted' | 'declined'; terms: Terms }

export const raiseGranted = 'raise.granted'
export const raiseDeclined = 'raise.declined'

/** False if someone else has closed it. */
export async function closeRaise(
  deps: Deps,
  tenantId: TenantId,
  actor: Actor | { kind: 'system' },
  { raise, status, terms }: Closing,
): Promise<boolean> {
  const type = status === 'granted' ? raiseGranted : raiseDeclined
  const { budget, limit } = limitNow(terms, raise.ref)
  const { subject } = budget
    ? await changeTo(deps, tenantId, type, budget)
    : { subject: { kind: 'budget', id: raise.ref.budgetId, name: 'a deleted budget' } }
  const details = { askerId: raise.askerId, limitUsd: limit === null ? null : formatUsd(limit) }
  return transact(
    ...saveRaise(deps.table, tenantId, { ...raise, status }),
    announce(deps, tenantId, actor, { type, subject, details }),
  )
}

/** However a budget was raised or lifted, that answers all who had asked. Safe to repeat. */
export async function closeMetRaises(deps: Deps, { tenantId, actor }: DomainEvent): Promise<void> {
  let terms: Terms | undefined
  for await (const raise of eachOpenRaise(deps.table, tenantId)) {
    terms ??= await readTerms(deps, tenantId)
    const { limit } = limitNow(terms, raise.ref)
    if (hasLapsed(terms, raise.ref) || (limit !== null && limit <= raise.limit)) continue

    const raiser = await findActor(deps, tenantId, actor.id ?? '')
    await closeRaise(deps, tenantId, raiser ?? { kind: 'system' }, {
      raise,
      status: 'granted',
      terms,
    })
  }
}
