import { list, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  type MainTable,
  queryAll,
  queryPage,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import type { Agent } from '../schema.ts'
import { shippedDrafts } from '../shipped/index.ts'
import { calleeIdsOf } from './callee-ids.ts'
import type { Graph } from './graph.ts'

// Whom each agent calls is kept in a small item beside its draft. One query then gives a tenant's
// whole graph, upward as well as downward, without reading anyone's instructions.

const Links = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(['agent', 'flow']),
  draft: z.array(z.string()),
  deployed: z.array(z.string()),
})
type Links = z.infer<typeof Links>

const links = defineEntity('AgentLinks', {
  id: string(),
  name: string(),
  kind: string(),
  draft: list(string()),
  deployed: list(string()),
})

const prefix = 'LINKS#'

const queryOf = (tenantId: TenantId) => ({
  partition: tenantPartition(tenantId, 'AGENTS'),
  range: { beginsWith: prefix },
  limit: 1000,
})

const linksOf = (agent: Agent): Links => ({
  id: agent.id,
  name: agent.name,
  kind: agent.flow ? 'flow' : 'agent',
  draft: calleeIdsOf(agent),
  deployed: agent.deployedCalleeIds,
})

/** Commit it with every write of the draft. */
export const putLinks = (table: MainTable, tenantId: TenantId, agent: Agent): Write =>
  links(table)
    .build(PutTransaction)
    .item({ pk: queryOf(tenantId).partition, sk: prefix + agent.id, ...linksOf(agent) })

export const pageLinks = (table: MainTable, tenantId: TenantId, cursor: string | undefined) =>
  queryPage(table, { ...queryOf(tenantId), cursor }, Links)

/** Every agent of the tenant, linked as its drafts or as its deployed versions say. */
export async function readGraph(
  table: MainTable,
  tenantId: TenantId,
  of: 'draft' | 'deployed',
): Promise<Graph> {
  const stored = await queryAll(table, queryOf(tenantId), Links)
  const all = [...shippedDrafts(tenantId).map(linksOf), ...stored]
  return new Map(all.map((agent) => [agent.id, { name: agent.name, calleeIds: agent[of] }]))
}
