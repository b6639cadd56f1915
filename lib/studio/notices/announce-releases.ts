import { PutTransaction } from 'dynamodb-toolbox'
import { announce, type Blobs, defineEntity, type MainTable, transact } from '../../aws/index.ts'
import type { Clock, TenantId } from '../../kernel/index.ts'
import { type SkillPin, skillPartition } from '../../skills/index.ts'
import { agentsBehind } from './notices-of-version.ts'

const markers = defineEntity('SkillReleaseMarker', {})

/** Of each skill that has had more than one version, the latest. */
export function updatesAmong(skills: SkillPin[]): SkillPin[] {
  const oldestFirst = skills.toSorted((a, b) => a.version - b.version)
  const latest = new Map(oldestFirst.map((skill) => [skill.id, skill]))
  return [...latest.values()].filter(({ version }) => version > 1)
}

/** Announces each that one of the tenant's agents is behind on. A marker makes it safe to repeat. */
export async function announceReleases(
  deps: { table: MainTable; blobs: Blobs; clock: Clock },
  tenantId: TenantId,
  updates: SkillPin[],
): Promise<void> {
  for (const { id, name, version } of updates) {
    if ((await agentsBehind(deps, tenantId, id, version)).length === 0) continue
    const marker = markers(deps.table)
      .build(PutTransaction)
      .item({ pk: skillPartition(tenantId, id), sk: `RELEASE#${version}` })
      .options({ condition: { attr: 'pk', exists: false } })
    const event = announce(
      deps,
      tenantId,
      { kind: 'system' },
      {
        type: 'skill.released',
        subject: { kind: 'skill', id, name },
        details: { skill: name, skillId: id, version },
      },
    )
    await transact(marker, event)
  }
}
