import { PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import { defineEntity, type MainTable, queryPage, type Write } from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { skillPartition } from '../../skills/index.ts'

// Beside each skill is a mark for every agent that has ever pinned it. Whether it still does is
// read from the agent, so a deployment need not write an item for each of its skills.

const Mark = z.object({ agentId: z.string() })
const marks = defineEntity('SkillPinMark', { agentId: string() })

const prefix = 'AGENT#'

export const putMark = (
  table: MainTable,
  tenantId: TenantId,
  skillId: string,
  agentId: string,
): Write =>
  marks(table)
    .build(PutTransaction)
    .item({ pk: skillPartition(tenantId, skillId), sk: prefix + agentId, agentId })

type Pinning = { id: string; skills: { id: string }[] }

/** Commit them with every write of a draft. */
export const markNewPins = (
  table: MainTable,
  tenantId: TenantId,
  before: Pinning['skills'],
  agent: Pinning,
): Write[] =>
  agent.skills
    .filter((pin) => !before.some(({ id }) => id === pin.id))
    .map((pin) => putMark(table, tenantId, pin.id, agent.id))

export function pageMarks(table: MainTable, tenantId: TenantId, skillId: string, cursor?: string) {
  const partition = skillPartition(tenantId, skillId)
  return queryPage(table, { partition, range: { beginsWith: prefix }, cursor }, Mark)
}
