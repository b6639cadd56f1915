import { expect } from 'vitest'
import { eventually, nameIn, ok, resultsIn } from './journeys.ts'

export const startRun = async (client, agent, fields = {}) =>
  (await ok(client.post('/api/runs', { agentId: agent.id, text: 'Go.', ...fields }))).id

export const waitingFor = (client, runId: string, cause: string) =>
  eventually(async () => {
    const run = await ok(client.get(`/api/runs/${runId}`))
    expect(run).toMatchObject({ status: 'waiting', waitingFor: cause })
    return run
  })

/** The one request in the client's inbox, once it is there. */
export const nextRequest = (client) =>
  eventually(async () => {
    const { items } = await ok(client.get('/api/requests'))
    expect(items).toHaveLength(1)
    return ok(client.get(`/api/requests/${items[0].id}`))
  })

export const decide = (client, { id }, decision) =>
  client.post(`/api/requests/${id}/decision`, decision)

/** The Lead makes these calls in one reply, then answers with their results. Others do `work`. */
export const leadCalls =
  (toolCalls, work = (request) => ({ text: `${nameIn(request)} did it.` })) =>
  (request) => {
    if (nameIn(request) !== 'Lead') return work(request)
    const results = resultsIn(request)
    if (request.lastText.includes('<report>')) return { text: request.lastText }
    return results.length > 0
      ? { text: results.map(({ text }) => text).join(' | ') }
      : { toolCalls }
  }

export const taskFor = ({ slug }, task = 'Do it.', more = {}) => ({
  name: `delegate__${slug}`,
  input: { task, ...more },
})

/** From here on, the model's requests from the agent of that name. */
export function requestsFrom(model) {
  const first = model.requests.length
  return (name: string) => model.requests.slice(first).filter((request) => nameIn(request) === name)
}
