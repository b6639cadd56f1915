import { transact } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { adoptEarlierSkill } from '../../skills/index.ts'
import { findDeployedAgent } from '../deployments/store.ts'
import type { StoreDeps } from '../deps.ts'
import { pageDrafts } from '../drafts/store.ts'
import { putMark } from './store.ts'

/**
 * Earlier releases kept skills only as versions that agents pinned. This puts those of one page
 * of agents in the library, and answers the next page's cursor. Safe to repeat.
 */
export async function indexEarlierPins(deps: StoreDeps, tenantId: TenantId, cursor?: string) {
  const { items, next } = await pageDrafts(deps, tenantId, cursor)
  for (const draft of items.filter(({ origin }) => origin !== 'shipped')) {
    const deployed = await findDeployedAgent(deps, tenantId, draft.id)
    const pins = [...draft.skills, ...(deployed?.definition.skills ?? [])]
    for (const skillId of new Set(pins.map(({ id }) => id))) {
      await transact(putMark(deps.table, tenantId, skillId, draft.id))
      await adoptEarlierSkill(deps, tenantId, skillId)
    }
  }
  return next
}
