import { setTimeout } from 'node:timers/promises'
import { givenAgent, later, nameIn, ok, readUntil, resultsIn } from '../support/journeys.ts'
import { decide, taskFor } from '../support/runs.ts'

// A job begins in a chat with Front, who hands it to Top. Top has four Leads, and each of those
// four Writers. Top then asks for approval, and reports back to the chat.

const width = 4

/** Two turns, the tree, and the request. */
export const runsPerJob = 2 + (1 + width + width ** 2) + 1
/** Front and Top are each asked three times, a Lead twice and a Writer once. */
export const stepsPerJob = 3 + 3 + 2 * width + width ** 2

export const stampsIn = (text: string) =>
  [...text.matchAll(/#(\d+)#/g)].map(([, serial]) => Number(serial))

async function givenTeam(owner) {
  const writer = await givenAgent(owner, 'Writer')
  const lead = await givenAgent(owner, 'Lead', { delegates: [later(writer)] })
  const top = await givenAgent(owner, 'Top', { delegates: [later(lead)], asks: {} })
  const front = await givenAgent(owner, 'Front', { delegates: [later(top)] })
  return { writer, lead, top, front }
}

function toolCallsFor({ writer, lead, top }, { name, round, task, stamp }) {
  const shareAmong = (agent) =>
    Array.from({ length: width }, (_, part) => taskFor(agent, `${task}.${part} ${stamp}`))
  return {
    'Front 0': [taskFor(top, `${task} ${stamp}`)],
    'Top 0': shareAmong(lead),
    'Lead 0': shareAmong(writer),
    'Top 1': [{ name: 'ask_for_approval', input: { title: task, work: stamp } }],
  }[`${name} ${round}`]
}

/**
 * Scripts the model, and acts as the person. Every model call gets a serial number, which is in its
 * answer and is its count of input tokens, so steps and ledger rows can be traced back to it.
 */
export async function givenWorkload(owner, model, draw) {
  const team = await givenTeam(owner)
  const calls = []
  const jobs = []

  model.script(async (request) => {
    const name = nameIn(request)
    const [task] = request.messages[0].text.split(' ')
    const round = (request.messages.length - 1) / 2
    const serial = calls.length + 1
    const call = { serial, step: `${name} ${task} ${round}`, request, isAnswered: false }
    calls.push(call)
    await setTimeout(draw(`latency ${serial}`, 80))
    call.isAnswered = true

    const stamp = `#${serial}#`
    const toolCalls = toolCallsFor(team, { name, round, task, stamp })
    const heard = resultsIn(request).map(({ text }) => text)
    return { text: [stamp, ...heard].join(' '), toolCalls, usage: { input: serial, output: 0 } }
  })

  const hasReached = (name: string, { task }, round: number) =>
    calls.some(({ step }) => step === `${name} ${task} ${round}`)

  async function send(client, job) {
    job.threadId ??= (await ok(client.post('/api/threads', { agentId: team.front.id }))).id
    const path = `/api/threads/${job.threadId}/messages`
    const stream = client.stream(path, { text: job.task }, { 'Idempotency-Key': job.task })
    await readUntil(stream, 'RUN_STARTED')
    job.isSent = true
    await stream.return()
  }

  async function approveTwice(client) {
    for (const request of (await ok(client.get('/api/requests'))).items) {
      await Promise.all([1, 2].map(() => ok(decide(client, request, { action: 'approve' }))))
    }
  }

  return {
    calls,
    jobs,
    addJob: () => jobs.push({ task: `job${jobs.length}` }),
    isNearlyDone: () => jobs.every((job) => hasReached('Top', job, 1)),
    /** Some job has begun, and its last model call has not. */
    isInProgress: () =>
      jobs.some((job) => hasReached('Front', job, 0) && !hasReached('Front', job, 2)),

    /** Does what the person has to. Safe to repeat, should the host die in the middle. */
    async attend(client) {
      for (const job of jobs) if (!job.isSent) await send(client, job)
      const isAsking = (job) => hasReached('Top', job, 1) && !hasReached('Top', job, 2)
      if (jobs.some(isAsking)) await approveTwice(client)
    },
  }
}
