import { type Actor, invalidInput, requireOperator } from '../../kernel/index.ts'
import { listDeployedModels, type Models } from '../../models/index.ts'
import { type SetControlsInput, saveControls } from '../../money/index.ts'
import { getTenantBySlug } from '../../tenants/index.ts'
import { readStanding, type StandingDeps } from './tenant-standing.ts'

/** Binds the tenant whatever its own settings. */
export async function setControls(
  deps: StandingDeps & { models: Models },
  actor: Actor,
  slug: string,
  input: SetControlsInput,
) {
  requireOperator(actor)

  const deployedIds = listDeployedModels(deps, actor).map(({ id }) => id)
  const unknownId = input.modelIds?.find((id) => !deployedIds.includes(id))
  if (unknownId !== undefined) {
    const message = `There is no model "${unknownId}". Choose from: ${deployedIds.join(', ')}.`
    throw invalidInput([{ field: 'modelIds', message }])
  }

  const tenant = await getTenantBySlug(deps, slug)
  const chosen = input.modelIds && { modelIds: [...new Set(input.modelIds)] }
  await saveControls(deps, actor, tenant, { ...input, ...chosen })
  return readStanding(deps, tenant.id)
}
