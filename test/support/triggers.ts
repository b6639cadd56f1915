import { randomUUID } from 'node:crypto'
import { Webhook } from 'standardwebhooks'
import { ok } from './journeys.ts'

export const onSchedule = (schedule) => ({
  type: 'schedule',
  schedule: { timeZone: 'UTC', ...schedule },
})
export const hourly = onSchedule({ repeat: 'minutes', every: 60 })
export const onWebhook = (inputPaths = {}) => ({ type: 'webhook', inputPaths })

export async function givenTrigger(client, agent, source, fields = {}) {
  const input = { name: 'Briefing', agentId: agent.id, text: 'Go.', source, ...fields }
  const trigger = await ok(client.post('/api/triggers', input))
  const path = `/api/triggers/${trigger.id}`
  return {
    ...trigger,
    path,
    read: () => ok(client.get(path)),
    history: async () => (await ok(client.get(`${path}/firings`))).items,
    runNow: (body = {}, headers = {}) => ok(client.post(`${path}/firings`, body, headers)),
  }
}

/** The headers of a delivery, as the specification's reference library signs it. */
export const signed = (secret: string, body, { id = randomUUID(), atMs = Date.now() } = {}) => ({
  'webhook-id': id,
  'webhook-timestamp': String(Math.floor(atMs / 1000)),
  'webhook-signature': new Webhook(secret).sign(id, new Date(atMs), body),
})

export async function deliver(url: string, body, headers: Record<string, string>) {
  const response = await fetch(url, { method: 'POST', body, headers })
  return { status: response.status, headers: response.headers, body: await response.json() }
}
