import type { NegotiatedPrice, TenantPricing } from '../../../lib/models/pricing/schema.ts'
import type { TokenPrices } from '../../../lib/models/schema.ts'
import { readUsd } from '../../ui/index.ts'

export type DealDraft = {
  modelId: string
  kind: 'list' | 'discount' | 'rates'
  discountPercent: string
  rates: Partial<TokenPrices>
}

export const dealDraftsOf = ({ models, negotiated }: TenantPricing): DealDraft[] =>
  models.map(({ id }) => {
    const deal = negotiated.find(({ modelId }) => modelId === id)
    const kind = deal?.rates ? 'rates' : 'discount'
    const { discountPercent = '', rates = {} } = deal ?? {}
    return { modelId: id, kind: deal ? kind : 'list', discountPercent, rates }
  })

export const readPercent = (typed: string) => typed.replace('%', '').trim() || '0'

function dealOf({ modelId, kind, discountPercent, rates }: DealDraft): NegotiatedPrice {
  if (kind === 'discount') return { modelId, discountPercent: readPercent(discountPercent) }
  const typed = Object.entries(rates).map(([name, usd]) => [name, readUsd(usd)])
  return { modelId, rates: Object.fromEntries(typed.filter(([, usd]) => usd !== null)) }
}

export const negotiatedOf = (drafts: DealDraft[]) =>
  drafts.filter(({ kind }) => kind !== 'list').map(dealOf)
