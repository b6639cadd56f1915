import { isDeepStrictEqual } from 'node:util'
import { announce, type MainTable, transact, untilUncontended } from '../../aws/index.ts'
import {
  type Actor,
  type Clock,
  RetinueError,
  requireOperator,
  type TenantId,
} from '../../kernel/index.ts'
import { readTerms } from '../terms/read-terms.ts'
import { type Pricing, pricingTerm } from './store.ts'

/** The tenant's admins read this, so it says what changed and keeps the operator's margin out. */
function describeChange(before: Pricing, after: Pricing) {
  const dealOn = ({ deals }: Pricing, id: string) => deals.find(({ itemId }) => itemId === id)
  const ids = new Set([...before.deals, ...after.deals].map(({ itemId }) => itemId))
  return {
    everyModel: before.markupBasisPoints !== after.markupBasisPoints,
    models: [...ids].filter((id) => !isDeepStrictEqual(dealOn(before, id), dealOn(after, id))),
  }
}

/** Calls that are under way keep the prices that they were held at. */
export async function savePricing(
  deps: { table: MainTable; clock: Clock },
  actor: Actor,
  tenantId: TenantId,
  { revision, ...changed }: Pricing & { revision?: number },
): Promise<void> {
  requireOperator(actor)

  await untilUncontended(async () => {
    const { pricing } = await readTerms(deps, tenantId)
    if (revision !== undefined && revision !== pricing.revision) {
      throw new RetinueError('stale_revision', 'Someone else changed these prices. Reload them.')
    }
    const { everyModel, models } = describeChange(pricing, changed)
    if (!everyModel && models.length === 0) return true

    const saved = await transact(
      pricingTerm.replace(deps.table, tenantId, { ...pricing, ...changed }),
      announce(deps, tenantId, actor, {
        type: 'prices.changed',
        subject: { kind: 'prices', id: 'prices', name: 'Prices' },
        details: everyModel ? { everyModel } : { models },
      }),
    )
    return saved || undefined
  })
}
