import { basename } from 'node:path'
import { type Actor, type Page, requireRight } from '../kernel/index.ts'
import { formatUsd } from '../money/index.ts'
import { type Models, offeredModels } from './models.ts'
import type { OfferingEntry } from './offering.ts'
import type { ModelView } from './schema.ts'

/** Leaves out what is the operator's alone: account numbers, folders and signed URLs. */
function nameOf({ id, provider, model = id, pricedAs }: OfferingEntry): string {
  if (provider !== 'embedded' && !model.startsWith('arn:')) return model
  return pricedAs ?? basename(model.replace(/\?.*/, ''))
}

export function listModels(deps: { models: Models }, actor: Actor): Page<ModelView> {
  requireRight(actor, 'use')

  const items = offeredModels(deps.models).map((model, index) => ({
    id: model.id,
    provider: model.entry.provider,
    model: nameOf(model.entry),
    isDefault: index === 0,
    contextTokens: model.contextTokens,
    maxOutputTokens: model.maxOutputTokens,
    price: {
      input: formatUsd(model.price.base.input),
      output: formatUsd(model.price.base.output),
      nominal: model.hasNominalPrice,
    },
    status: model.provider.status(),
  }))
  return { items, next: null }
}
