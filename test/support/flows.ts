import { expect } from 'vitest'
import { eventually, nameIn, ok } from './journeys.ts'

export const deploy = (client, { id }) =>
  ok(client.post(`/api/agents/${id}/deploy`, { scope: 'tenant' }))

/** A deployed flow. */
export const givenFlow = async (client, flow, fields = {}) =>
  deploy(client, await ok(client.post('/api/flows', { name: 'Pipeline', flow, ...fields })))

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

/** A reply that shows who was asked what, so that an output tells the way that it came. */
export const signed = (request) => ({ text: `${nameIn(request)}(${request.lastText})` })

export const json = (value: unknown) => ({ text: JSON.stringify(value) })

export const statusesOf = ({ nodes }) =>
  Object.fromEntries(nodes.map(({ id, status }) => [id, status]))

/** The run, once these of its nodes have these statuses. */
export const untilNodes = (client, runId: string, statuses: Record<string, string>) =>
  eventually(async () => {
    const run = await ok(client.get(`/api/runs/${runId}`))
    expect(statusesOf(run)).toMatchObject(statuses)
    return run
  })

/** Which of an orchestrator's prompts this is, if any. */
export function orchestratorStepOf(request) {
  const [{ text }] = request.messages
  if (nameIn(request)) return undefined
  if (text.includes('Judge where the task stands')) return 'judge'
  if (text.includes('The work has stalled')) return 'replan'
  if (text.includes('list the fewest steps')) return 'plan'
  return text.includes('Write the final answer') ? 'answer' : undefined
}

export const judgement = (next, fields = {}) =>
  json({ note: 'So far so good.', finishedSteps: [], stalled: false, next, ...fields })
