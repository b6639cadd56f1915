import { ok } from '../../../support/journeys.ts'

/** A deployed flow. */
export async function givenFlow(client, flow, fields = {}) {
  const { id } = await ok(client.post('/api/flows', { name: 'Pipeline', flow, ...fields }))
  return ok(client.post(`/api/agents/${id}/deploy`, { scope: 'tenant' }))
}

/** Nodes that run one after another. */
export const inTurn = (...nodes) => ({
  nodes,
  edges: nodes.slice(1).map(({ id }, index) => ({ from: nodes[index].id, to: id })),
})

/** The fields of a node whose template `field` is just the value at `from`. */
export const reading = (field: string, from: string | string[]) => ({
  [field]: '{{text}}',
  inputs: { text: { from } },
})

export const agentNode = (id: string, agent, from: string | string[] = 'task') => ({
  id,
  type: 'agent',
  agentId: agent.id,
  ...reading('task', from),
})
