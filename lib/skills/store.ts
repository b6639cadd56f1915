import { any, PutTransaction } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  type Blobs,
  defineEntity,
  getItems,
  type MainTable,
  Stashed,
  sortable,
  stash,
  tenantPartition,
  unstash,
  type Write,
} from '../aws/index.ts'
import type { TenantId } from '../kernel/index.ts'
import { Skill, type SkillPin } from './schema.ts'
import { shippedSkills } from './shipped/index.ts'

type Deps = { table: MainTable; blobs: Blobs }

const StoredSkill = z.object({ skill: Stashed })

const versions = defineEntity('SkillVersion', { skill: any() })

const versionKey = (tenantId: TenantId, { id, version }: SkillPin) => ({
  pk: tenantPartition(tenantId, 'SKILL', id),
  sk: `VERSION#${sortable(version)}`,
})

export async function putSkillVersion(
  deps: Deps,
  tenantId: TenantId,
  skill: Skill,
): Promise<Write> {
  const stashed = await stash(deps.blobs, tenantId, `skills/${skill.id}`, skill)
  return versions(deps.table)
    .build(PutTransaction)
    .item({ ...versionKey(tenantId, skill), skill: stashed })
    .options({ condition: { attr: 'pk', exists: false } })
}

/** The exact versions that the pins name, shipped or the tenant's own. */
export async function loadSkills(deps: Deps, tenantId: TenantId, pins: SkillPin[]) {
  const keys = pins.map((pin) => versionKey(tenantId, pin))
  const items = await getItems(deps.table, keys)
  return Promise.all(
    pins.map((pin, index) => {
      const shipped = shippedSkills.find(
        ({ id, version }) => id === pin.id && version === pin.version,
      )
      return shipped ?? unstash(deps.blobs, tenantId, StoredSkill.parse(items[index]).skill, Skill)
    }),
  )
}
