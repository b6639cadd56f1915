import { $add, $set, boolean, list, set, string, UpdateTransaction } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  getItems,
  type MainTable,
  queryAll,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'

// Agents and skills lie above money, so they hand their names down as they change.

type Named = { id: string; name: string }
type Kind = 'agent' | 'tag'

const StoredName = z.object({
  id: z.string(),
  name: z.string(),
  gone: z.boolean(),
  /** The ids and the names of an agent's skills, as reports are keyed by either. */
  skillKeys: z.array(z.string()).default([]),
  everSkillKeys: z.set(z.string()).default(() => new Set<string>()),
})

const names = defineEntity('OwnerName', {
  id: string(),
  name: string(),
  gone: boolean(),
  skillKeys: list(string()).optional(),
  everSkillKeys: set(string()).optional(),
})

const nameKey = (tenantId: TenantId, kind: Kind, id: string) => ({
  pk: tenantPartition(tenantId, 'OWNERNAMES'),
  sk: `${kind}#${id}`,
})

const keysOf = (skills: Named[]) => skills.flatMap(({ id, name }) => [id, name])

export const keepTagName = (
  table: MainTable,
  tenantId: TenantId,
  { id, name, gone }: Named & { gone: boolean },
): Write =>
  names(table)
    .build(UpdateTransaction)
    .item({ ...nameKey(tenantId, 'tag', id), id, name, gone })

/** Commit it with an agent's deployment or withdrawal. */
export function keepAgentName(
  table: MainTable,
  tenantId: TenantId,
  agent: Named & { gone: boolean; skills: Named[]; earlierSkills: Named[] },
): Write {
  const { id, name, gone, skills, earlierSkills } = agent
  const ever = new Set(keysOf([...skills, ...earlierSkills]))
  return names(table)
    .build(UpdateTransaction)
    .item({
      ...nameKey(tenantId, 'agent', id),
      id,
      name,
      gone,
      skillKeys: $set(keysOf(skills)),
      everSkillKeys: ever.size > 0 ? $add(ever) : undefined,
    })
}

export async function findNames(table: MainTable, tenantId: TenantId, kind: Kind, ids: string[]) {
  const keys = ids.map((id) => nameKey(tenantId, kind, id))
  return StoredName.array().parse((await getItems(table, keys)).filter(Boolean))
}

/** The ids and names of skills that some agent once had, and none has now. */
export async function listGoneSkillKeys(table: MainTable, tenantId: TenantId) {
  const { pk: partition, sk: beginsWith } = nameKey(tenantId, 'agent', '')
  const agents = await queryAll(table, { partition, range: { beginsWith } }, StoredName)
  const present = new Set(agents.flatMap(({ skillKeys }) => skillKeys))
  const ever = agents.flatMap(({ everSkillKeys }) => [...everSkillKeys])
  return new Set(ever.filter((key) => !present.has(key)))
}
