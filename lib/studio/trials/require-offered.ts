import { invalidInput, type TenantId } from '../../kernel/index.ts'
import { findModel, modelsUnder } from '../../models/index.ts'
import { readTerms } from '../../money/index.ts'
import type { RunDeps } from '../../runs/index.ts'

/** For a model that the request names. One that was withdrawn from under a skill is no such slip. */
export async function requireOffered(
  deps: RunDeps,
  tenantId: TenantId,
  field: string,
  modelId: string | null | undefined,
): Promise<void> {
  if (!modelId) return
  if (findModel(modelsUnder(deps.models, await readTerms(deps, tenantId)), modelId)) return
  throw invalidInput([{ field, message: `${modelId} is not offered. /api/models lists what is.` }])
}
