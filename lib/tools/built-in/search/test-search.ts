import { type Actor, RetinueError, requireRight } from '../../../kernel/index.ts'
import { createScrubber } from '../../calls/scrubber.ts'
import type { ToolDeps } from '../../deps.ts'
import type { TestedSearch, TestSearchInput } from './schema.ts'
import { searchWeb } from './search-web.ts'

/** An admin's check of the connection. It is no agent's call, so no rule or price applies. */
export async function testSearch(
  deps: ToolDeps,
  actor: Actor,
  { query }: TestSearchInput,
): Promise<TestedSearch> {
  requireRight(actor, 'manage')
  const { conceal, scrub } = createScrubber()
  const caller = { tenantId: actor.tenantId, conceal }
  try {
    const results = await searchWeb(deps, caller, { query })
    const hidden = results.map(({ title, url, snippet, date }) => {
      return { title: scrub(title), url: scrub(url), snippet: scrub(snippet), date }
    })
    return { results: hidden, fault: null }
  } catch (error) {
    if (error instanceof RetinueError) return { results: [], fault: scrub(error.message) }
    throw error
  }
}
