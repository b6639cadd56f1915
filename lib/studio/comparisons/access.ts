import { requireRight, type TenantActor } from '../../kernel/index.ts'
import type { RunDeps } from '../../runs/index.ts'
import { requireSkill } from '../../skills/index.ts'

/** A comparison shows the builders' cases, so those of a shipped skill are not for everyone. */
export async function requireComparable(deps: RunDeps, actor: TenantActor, skillId: string) {
  const { head } = await requireSkill(deps, actor, skillId)
  if (head.scope === 'platform') requireRight(actor, 'build')
  return { head, owner: { tenantId: actor.tenantId, skillId } }
}
