import { RetinueError } from '../kernel/index.ts'
import type { Terms } from '../money/index.ts'
import { describeModel, type ModelFacts } from './describe-model.ts'
import { isChatEntry, type Offering, type OfferingEntry } from './offering.ts'
import type { Provider } from './provider.ts'
import { connectBedrock } from './providers/bedrock.ts'
import { connectOpenAi } from './providers/openai.ts'
import { withOutputFallback } from './providers/output-fallback.ts'

/** Runs models in this process. Only the local host has one. */
export type EmbeddedModels = {
  connect(model: { model?: string; contextTokens: number }): Provider
}

export type OfferedModel = ModelFacts & { entry: OfferingEntry; provider: Provider }

// The key stays inside this folder, so that the only way to a provider is a paid call.
const offered = Symbol('offered models')

export type Models = { readonly [offered]: OfferedModel[] }

type Settings = { offering: Offering; env: NodeJS.ProcessEnv; embedded?: EmbeddedModels }

function connect(entry: OfferingEntry, facts: ModelFacts, { env, embedded }: Settings): Provider {
  if (entry.provider === 'bedrock') return connectBedrock(entry, env)
  if (entry.provider === 'openai') return connectOpenAi(entry, env)
  if (embedded) return embedded.connect({ model: entry.model, contextTokens: facts.contextTokens })
  throw new RetinueError(
    'invalid_input',
    `The model "${entry.id}" is embedded, which works only locally. Offer a Bedrock model instead.`,
  )
}

export function createModels(settings: Settings): Models {
  const models = settings.offering.filter(isChatEntry).map((entry) => {
    const facts = describeModel(entry)
    const provider = withOutputFallback(connect(entry, facts, settings), entry)
    return { ...facts, entry, provider }
  })
  return { [offered]: models }
}

/** Those that the operator offers to one tenant. The first of them is its default. */
export function modelsUnder(models: Models, { controls: { modelIds } }: Terms): Models {
  return { [offered]: models[offered].filter(({ id }) => modelIds?.includes(id) ?? true) }
}

export const offeredModels = (models: Models) => models[offered]

export const findOfferedModel = (models: Models, id: string | null) =>
  models[offered].find((model) => id === null || model.id === id)

/** A null id finds the default model. */
export function findModel(models: Models, id: string | null) {
  const model = findOfferedModel(models, id)
  if (!model) return undefined
  const { contextTokens, maxOutputTokens, seesImages } = model
  return { id: model.id, contextTokens, maxOutputTokens, seesImages }
}

/** False for a model that is not offered, which is a fault of its own. */
export function lacksGuardrails(models: Models, id: string | null): boolean {
  const model = findOfferedModel(models, id)
  return model !== undefined && model.entry.provider !== 'bedrock'
}
