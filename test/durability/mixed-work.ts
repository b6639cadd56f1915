import { givenFlow } from '../support/flows.ts'
import {
  aSkill,
  ended,
  givenAgent,
  givenGate,
  givenThread,
  immediately,
  later,
  nameIn,
  ok,
  resultsIn,
} from '../support/journeys.ts'
import { startRun, taskFor } from '../support/runs.ts'

// Top hands each task to Lead and runs a skill, and Lead runs two skills. A job's name is in
// every prompt, so the model can give each job the trouble that was planned for it.

const judge = aSkill({ name: 'judge', template: 'Judge {{text}}', output: { type: 'boolean' } })
const draft = aSkill({ name: 'draft', template: 'Draft {{text}}' })

const plans = [
  { way: 'invoke', trouble: 'garble' },
  { way: 'chat', trouble: 'random' },
  { way: 'run', trouble: 'hang' },
  { way: 'flow', trouble: 'refuse' },
  { way: 'run', trouble: 'random' },
]

const skillCall = (name: string, text: string) => ({ name: `skill__${name}`, input: { text } })

async function givenTeam(owner) {
  const lead = await givenAgent(owner, 'Lead', { skills: [judge, draft] })
  const topWith = (name, edge) => givenAgent(owner, name, { delegates: [edge], skills: [draft] })
  const [top, front] = [
    await topWith('Top', later(lead)),
    await topWith('Front', immediately(lead)),
  ]
  const inputs = { text: { from: 'task' } }
  const nodes = [{ id: 'draft', type: 'skill', agentId: lead.id, skill: 'draft', inputs }]
  return { lead, top, front, flow: await givenFlow(owner, { nodes }) }
}

/** Jobs of every kind, on a model that fails in every way, by the seed. */
export async function givenMixedWork(tenant, model, draw) {
  const team = await givenTeam(tenant.owner)
  const clients = [tenant.owner, await tenant.as('member')]
  const jobs = new Map()
  const threads = []
  const backgroundRuns = []

  function answer(request, name: string) {
    const agent = nameIn(request)
    if (!agent) return { text: request.messages[0].text.startsWith('Judge') ? 'true' : 'A draft.' }
    if (resultsIn(request).length > 0) return { text: 'Done.' }
    const first = agent === 'Lead' ? skillCall('judge', name) : taskFor(team.lead, name)
    return { toolCalls: [first, skillCall('draft', name)] }
  }

  function troubleFor(job, request, label: string) {
    const isSkill = !nameIn(request)
    if (job.trouble === 'random') {
      const cut = { text: 'Half', cut: true }
      return [cut, { status: 500 }, { usage: null }][draw(label, isSkill ? 5 : 20)]
    }
    if (!isSkill) return undefined
    if (job.trouble === 'hang') {
      job.hanging.open()
      return { chunks: givenGate().between('Half', 'never') }
    }
    return { garble: { text: 'Perhaps.' }, refuse: { status: 400 } }[job.trouble]
  }

  model.script((request) => {
    const [name] = /job\d+/.exec(request.messages[0].text)
    const job = jobs.get(name)
    const label = `${name} call ${job.calls++}`
    const usage = { input: 1 + draw(`${label} in`, 20), cacheRead: draw(`${label} cache`, 20) }
    return { usage, ...answer(request, name), ...troubleFor(job, request, label) }
  })

  async function inBackground(client, agent, text: string) {
    const id = await startRun(client, agent, { text })
    backgroundRuns.push({ id, client })
    return id
  }

  const ways = {
    invoke: (client, { name }) =>
      client.post(`/api/agents/${team.lead.id}/skills/judge/invoke`, { input: { text: name } }),
    async chat(client, { name }) {
      const thread = await givenThread(client, team.front)
      threads.push({ client, id: thread.id })
      await thread.say(name)
    },
    async run(client, { name, trouble, hanging }) {
      const id = await inBackground(client, team.top, name)
      if (trouble === 'hang')
        await hanging.opened.then(() => ok(client.post(`/api/runs/${id}/cancel`)))
      await ended(client, id)
    },
    async flow(client, job) {
      const id = await inBackground(client, team.flow, job.name)
      await ended(client, id)
      job.trouble = 'none'
      await ok(client.post(`/api/runs/${id}/retry`, {}))
      await ended(client, id)
    },
  }

  return {
    backgroundRuns,
    async doJob(index: number) {
      const { way, trouble } = plans[index % plans.length]
      const job = { name: `job${index}`, trouble, calls: 0, hanging: givenGate() }
      jobs.set(job.name, job)
      await ways[way](clients[draw(`${job.name} client`, 2)], job)
    },
    deleteThreads: () =>
      Promise.all(threads.map(({ client, id }) => ok(client.delete(`/api/threads/${id}`)))),
  }
}
