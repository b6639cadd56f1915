import { type Actor, type Page, requireRight } from '../kernel/index.ts'
import { formatUsd } from '../money/index.ts'
import { type Models, offeredModels } from './models.ts'
import type { ModelView } from './schema.ts'

export function listModels(deps: { models: Models }, actor: Actor): Page<ModelView> {
  requireRight(actor, 'use')

  const items = offeredModels(deps.models).map((model, index) => ({
    id: model.id,
    provider: model.entry.provider,
    model: model.entry.pricedAs ?? model.entry.model ?? model.id,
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
