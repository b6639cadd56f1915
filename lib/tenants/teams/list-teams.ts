import { type Actor, type Page, type PageQuery, requireRight } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { pageOfTeams } from '../directory/team-store.ts'
import type { Team } from '../schema.ts'

export async function listTeams(
  deps: StoreDeps,
  actor: Actor,
  query: PageQuery,
): Promise<Page<Team>> {
  requireRight(actor, 'use')
  return pageOfTeams(deps.table, actor.tenantId, query.cursor)
}
