import type { TenantId } from '../../kernel/index.ts'
import type { ToolArguments } from '../context.ts'
import type { ToolDeps } from '../deps.ts'
import type { Tool } from '../schema.ts'
import type { Verdict } from './rules/schema.ts'
import { readRules } from './rules/store.ts'
import { verdictOf, weighRules } from './rules/weigh-rules.ts'

/**
 * What the tenant's rules say of a call. They are read afresh, so a new rule binds runs that are
 * under way. `callerIds` are the agents that delegated to this one, whose restrictions it inherits.
 */
export async function decideCall(
  deps: Pick<ToolDeps, 'table'>,
  tenantId: TenantId,
  tool: Pick<Tool, 'name' | 'writes'>,
  args: ToolArguments,
  agentId: string | null,
  callerIds: string[] = [],
): Promise<Verdict> {
  const rules = await readRules(deps.table, tenantId)
  return verdictOf(weighRules(rules, { tool, args, agentId, callerIds }), tool)
}
