import { any, boolean, DeleteTransaction, number, PutTransaction, string } from 'dynamodb-toolbox'
import {
  defineEntity,
  type MainTable,
  queryPage,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { SkillEnd } from './use.ts'

// An end waits here only until it is moved into its use. So what is here is still to be counted.

export const skillEndEntityName = 'SkillEnd'

const ends = defineEntity(skillEndEntityName, {
  tenantId: string(),
  runId: string(),
  skill: any(),
  principalId: string(),
  agent: any(),
  startedAt: number(),
  attempt: number(),
  outcome: string(),
  computed: boolean().optional(),
})

const endPartition = (tenantId: TenantId) => tenantPartition(tenantId, 'SKILLENDS')

const endKey = ({ tenantId, runId, skill, attempt }: SkillEnd) => ({
  pk: endPartition(tenantId),
  sk: [runId, skill.id, attempt].join('#'),
})

/** Commit it with the run's end, so that neither stands alone. */
export const putSkillEnd = (table: MainTable, end: SkillEnd): Write =>
  ends(table)
    .build(PutTransaction)
    .item({ ...endKey(end), ...end })

export const deleteSkillEnd = (table: MainTable, end: SkillEnd): Write =>
  ends(table).build(DeleteTransaction).key(endKey(end))

/** One page of them. */
export const listWaitingEnds = (table: MainTable, tenantId: TenantId) =>
  queryPage(table, { partition: endPartition(tenantId) }, SkillEnd)
