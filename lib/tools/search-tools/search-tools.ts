import type { Tool } from '../schema.ts'

/** The tools that fit some words best. The search library is loaded on first use. */
export async function searchTools<Found extends Tool>(tools: Found[], query: string, most: number) {
  const { rankTools } = await import('./rank-tools.ts')
  return rankTools(tools, query).slice(0, most)
}
