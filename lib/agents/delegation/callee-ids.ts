import { agentsInFlow } from '../flows/agents-in-flow.ts'
import type { AgentFields } from '../schema.ts'

type Caller = Pick<AgentFields, 'delegates' | 'flow'>

/** The agents that this one may call: its delegates, or for a flow, those that its nodes name. */
export const calleeIdsOf = ({ flow, delegates }: Caller) =>
  flow ? agentsInFlow(flow) : delegates.map(({ agentId }) => agentId)

/** The path of the first field that names the callee. */
export function fieldNaming({ flow, delegates }: Caller, calleeId: string): string {
  if (!flow) {
    return `delegates.${delegates.findIndex(({ agentId }) => agentId === calleeId)}.agentId`
  }
  const index = flow.nodes.findIndex((node) =>
    agentsInFlow({ ...flow, nodes: [node] }).includes(calleeId),
  )
  return `flow.nodes.${index}`
}
