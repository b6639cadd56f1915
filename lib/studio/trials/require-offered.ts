import { invalidInput } from '../../kernel/index.ts'
import { findModel, type Models } from '../../models/index.ts'

export function requireOffered(models: Models, field: string, modelId: string | undefined): string {
  const model = findModel(models, modelId ?? null)
  if (model) return model.id
  const message = `${modelId ?? 'A default model'} is not offered. /api/models lists what is.`
  throw invalidInput([{ field, message }])
}
