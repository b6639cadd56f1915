import pMap from 'p-map'
import type { TenantId } from '../../kernel/index.ts'
import { isOperation, type Parameter, type Skill } from '../../skills/index.ts'
import { readGraph } from '../delegation/link-store.ts'
import { findDeployedAgent } from '../deployments/store.ts'
import type { StoreDeps } from '../deps.ts'
import { flowFaults } from '../flows/check-flow.ts'
import type { Callees } from '../flows/checks/callee.ts'
import type { AgentDefinition } from '../schema.ts'
import { parameterChanges } from './breaking-changes.ts'
import {
  reasonOnEdge,
  reasonsToBreakEdge,
  reasonsToBreakFlow,
  type Swap,
} from './reasons-to-break.ts'
import type { BrokenCaller } from './schema.ts'
import { withVersion } from './with-version.ts'

async function calleesOf(deps: StoreDeps, tenantId: TenantId, { delegates }: AgentDefinition) {
  const callees: Callees = new Map()
  for (const { agentId } of delegates) {
    const definition = (await findDeployedAgent(deps, tenantId, agentId))?.definition
    if (!definition) continue
    callees.set(agentId, { ...definition, skills: definition.skills.filter(isOperation) })
  }
  return callees
}

async function reasonsOf(deps: StoreDeps, tenantId: TenantId, caller: AgentDefinition, swap: Swap) {
  const { flow, inputs, delegates } = caller
  if (flow)
    return reasonsToBreakFlow({ flow, inputs }, await calleesOf(deps, tenantId, caller), swap)

  const edge = delegates.find(({ agentId }) => agentId === swap.agentId)
  const known = edge?.namedSkills.find(({ name }) => name === swap.before.name)
  if (!edge || !known) return []
  // The coordinator may have been deployed against yet another version, which a rollback restores.
  return reasonsToBreakEdge(edge, { ...swap, before: { ...swap.before, ...known } })
}

/** A package breaks a caller through the inputs that it gives its agent. */
async function reasonsOfInputs(
  deps: StoreDeps,
  tenantId: TenantId,
  caller: AgentDefinition,
  { agentId, inputs }: { agentId: string; inputs: Parameter[] },
) {
  const { flow, delegates } = caller
  if (flow) {
    const callees = await calleesOf(deps, tenantId, caller)
    const callee = callees.get(agentId)
    if (!callee) return []
    const faultsWith = (all: Callees) =>
      flowFaults(flow, caller.inputs, all).map(({ message }) => message)
    const known = faultsWith(callees)
    const swapped = new Map(callees).set(agentId, { ...callee, inputs })
    return faultsWith(swapped).filter((message) => !known.includes(message))
  }

  const edge = delegates.find((delegate) => delegate.agentId === agentId)
  if (!edge?.freeForm) return []
  const signatures = { before: { parameters: edge.inputs }, after: { parameters: inputs } }
  return [...parameterChanges(edge.inputs, inputs)].flatMap(
    (change) => reasonOnEdge(edge, signatures, change) ?? [],
  )
}

/** The deployed coordinators that would break if the agent went live with this version instead. */
export async function listBrokenCallers(
  deps: StoreDeps,
  tenantId: TenantId,
  agentId: string,
  after: Skill,
): Promise<BrokenCaller[]> {
  const agent = await findDeployedAgent(deps, tenantId, agentId)
  const before = agent?.definition.skills.find(({ id }) => id === after.id)
  if (!agent || !before || after.kind === 'guidance') return []
  if (before.version === after.version) return []

  const graph = await readGraph(deps.table, tenantId, 'deployed')
  const callerIds = [...graph].filter(([, { calleeIds }]) => calleeIds.includes(agentId))
  const swap = isOperation(before) && isOperation(after) ? { agentId, before, after } : undefined
  const { inputs } = withVersion(agent, after)
  const through = { id: agentId, name: agent.definition.name }

  async function judge([id]: [string, unknown]): Promise<BrokenCaller[]> {
    const caller = (await findDeployedAgent(deps, tenantId, id))?.definition
    if (!caller) return []
    const reasons = swap
      ? await reasonsOf(deps, tenantId, caller, swap)
      : await reasonsOfInputs(deps, tenantId, caller, { agentId, inputs })
    const kind = caller.flow ? 'flow' : 'agent'
    return reasons.length > 0 ? [{ id, name: caller.name, kind, through, reasons }] : []
  }
  return (await pMap(callerIds, judge, { concurrency: 10 })).flat()
}
