export type BedrockTraits = {
  /** Where cache points may go. A model that has no prompt cache refuses them. */
  cache: 'all' | 'text' | 'none'
  /** Calls tools reliably, and takes an error status on results and text beside them. */
  richTools: boolean
}

const cachingClaude = /anthropic\.claude-(3-7-sonnet|3-5-haiku|(?!instant)[a-z]+-\d)/
const nova = /amazon\.nova-(\d+-)?(micro|lite|pro|premier)/

/** Converse is one API, but what it accepts depends on the model's family. */
export function bedrockTraits(modelId: string): BedrockTraits {
  if (cachingClaude.test(modelId)) return { cache: 'all', richTools: true }
  if (nova.test(modelId)) return { cache: 'text', richTools: true }
  return { cache: 'none', richTools: modelId.includes('anthropic.claude') }
}
