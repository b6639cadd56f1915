import type { TenantId } from '../../kernel/index.ts'
import type { StoreDeps } from '../deps.ts'
import { pageSkillUsers } from './list-skill-users.ts'

/** Every agent that pins the skill. The caller checks rights. */
export async function* eachSkillUser(deps: StoreDeps, tenantId: TenantId, skillId: string) {
  let cursor: string | undefined
  do {
    const page = await pageSkillUsers(deps, tenantId, skillId, cursor)
    yield* page.items
    cursor = page.next ?? undefined
  } while (cursor)
}
