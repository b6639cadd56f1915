import { type FieldError, invalidInput, type TenantId } from '../../kernel/index.ts'
import { findModel } from '../../models/index.ts'
import { checkGraph } from '../delegation-graph.ts'
import type { CheckingDeps } from '../deps.ts'
import type { Agent, AgentFields } from '../schema.ts'
import { requireDraft } from './revise.ts'
import { findDraft } from './store.ts'

async function delegateFaults(
  deps: CheckingDeps,
  tenantId: TenantId,
  delegates: AgentFields['delegates'],
): Promise<FieldError[]> {
  const found = await Promise.all(
    delegates.map(({ agentId }) => requireDraft(deps, tenantId, agentId)),
  )
  return found.flatMap(({ id, name }, index) => {
    const isRepeat = found.findIndex((other) => other.id === id) < index
    return isRepeat
      ? { field: `delegates.${index}.agentId`, message: `${name} is listed twice.` }
      : []
  })
}

/** Checks what the changed fields refer to, and that the draft's delegations make no cycle. */
export async function checkFields(
  deps: CheckingDeps,
  tenantId: TenantId,
  agent: Agent,
  changes: Partial<AgentFields>,
): Promise<void> {
  const { model, tools = [], delegates } = changes
  const faults = await delegateFaults(deps, tenantId, delegates ?? [])
  if (typeof model === 'string' && !findModel(deps.models, model)) {
    faults.push({ field: 'model', message: `${model} is not offered. /api/models lists what is.` })
  }
  for (const [index, tool] of tools.entries()) {
    faults.push({ field: `tools.${index}`, message: `No tool named ${tool} is registered.` })
  }
  if (faults.length > 0) throw invalidInput(faults)

  if (delegates) await checkGraph({ ...agent, ...changes }, (id) => findDraft(deps, tenantId, id))
}
