import type { Offering } from '../../lib/models/index.ts'

/** The variables that hold the keys of the offering's model servers. */
export function keyNamesOf(offering: Offering): string[] {
  const servers = offering.filter((entry) => entry.provider === 'openai')
  return [...new Set(servers.flatMap(({ apiKeyEnv }) => apiKeyEnv ?? []))]
}
