import type { AgentSummary } from '../../lib/agents/schema.ts'

/** Where a new chat with this agent starts, within the tenant. */
export const chatPathOf = ({ origin, slug }: Pick<AgentSummary, 'origin' | 'slug'>) =>
  origin === 'chat' ? '/' : `/a/${slug}`
