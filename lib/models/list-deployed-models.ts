import { type Actor, requireOperator } from '../kernel/index.ts'
import { type Models, offeredModels } from './models.ts'
import { supplierOf } from './offering.ts'

/** All that the operator can offer to a tenant, the default first. */
export function listDeployedModels(deps: { models: Models }, actor: Actor) {
  requireOperator(actor)
  return offeredModels(deps.models).map(({ id, entry }) => ({ id, ...supplierOf(entry) }))
}
