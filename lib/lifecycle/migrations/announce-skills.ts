import { sha256 } from '../../kernel/index.ts'
import type { SkillPin } from '../../skills/index.ts'
import { announceReleases, updatesAmong } from '../../studio/index.ts'
import type { Migration } from './migration.ts'
import { perTenant } from './per-tenant.ts'

/** Its id follows from the shipped versions, so each release that brings one walks the tenants anew. */
export function announcingSkills(shipped: SkillPin[]): Migration[] {
  const updates = updatesAmong(shipped)
  if (updates.length === 0) return []

  const versions = updates.map(({ id, version }) => `${id}@${version}`).sort()
  const id = `announce-skills-${sha256(versions.join()).slice(0, 12)}`
  return [
    perTenant(id, async (deps, tenantId) => {
      await announceReleases(deps, tenantId, updates)
      return null
    }),
  ]
}
