import type { Offering } from '../../../lib/models/index.ts'

/** 1.1 GB from its publisher, under Apache 2.0. It calls tools, and answers without a long think. */
const defaultModel = 'hf:Qwen/Qwen2.5-1.5B-Instruct-GGUF/qwen2.5-1.5b-instruct-q4_k_m.gguf'

export const chosenModel = (env: NodeJS.ProcessEnv) => env.RETINUE_EMBEDDED_MODEL || defaultModel

/** What is offered when nothing is configured. */
export const defaultOffering = (env: NodeJS.ProcessEnv): Offering => [
  { id: 'embedded', provider: 'embedded', model: chosenModel(env), maxOutputTokens: 1024 },
]
