import { expect, it } from 'vitest'
import { limits } from '../../../lib/kernel/index.ts'
import { givenClock } from '../../support/clock.ts'
import {
  aSkill,
  ended,
  eventually,
  givenAgent,
  givenGate,
  nameIn,
  ok,
  resultsIn,
  runToEnd,
} from '../../support/journeys.ts'
import { leadCalls, requestsFrom, startRun, taskFor } from '../../support/runs.ts'
import { givenStack } from '../../support/stack.ts'

const clock = givenClock()
const { model, givenTenant } = await givenStack({
  clock,
  contextTokens: 200_000,
  offering: { maxOutputTokens: 1000, price: { input: '0', output: '10' } },
})

async function givenEdge(edge, writerFields = {}) {
  const { owner } = await givenTenant()
  const writer = await givenAgent(owner, 'Writer', writerFields)
  const delegates = [{ agentId: writer.id, mode: 'immediate', ...edge }]
  const lead = await givenAgent(owner, 'Lead', { delegates })
  return { owner, writer, lead, from: requestsFrom(model) }
}

const rate = aSkill({
  name: 'rate.text',
  template: 'Rate {{text}} out of {{scale}}',
  parameters: [
    { name: 'text', type: 'string', required: true },
    { name: 'scale', type: 'integer', required: true },
  ],
  output: {
    type: 'structured',
    schema: { type: 'object', properties: { score: { type: 'integer' } }, required: ['score'] },
  },
})
const rateCall = (input) => ({ name: 'delegate__writer__rate_text', input })

it("calls a delegate's named skill with typed arguments, and gets typed output", async () => {
  const edge = { freeForm: false, skills: ['rate.text'] }
  const { owner, writer, lead, from } = await givenEdge(edge, { skills: [rate, aSkill()] })
  const calls = [
    rateCall({ text: 'a', scale: 5 }),
    rateCall({ text: 'a', scale: 'five' }),
    taskFor(writer),
  ]
  model.script(leadCalls(calls, () => ({ text: 'Here: {"score": 4}' })))

  const run = await runToEnd(owner, lead)

  expect(from('Lead')[0].tools).toEqual(['delegate__writer__rate_text'])
  expect(run.output.split(' | ')).toEqual([
    '{"score":4}',
    expect.stringMatching(/^invalid_input: .*scale.*whole number/),
    expect.stringMatching(/^not_found: There is no tool delegate__writer\./),
  ])
  expect(run.children).toHaveLength(1)
})

it('tells the coordinator that its delegate has dropped a skill, and the way out', async () => {
  const { owner, writer, lead } = await givenEdge({ skills: ['rate.text'] }, { skills: [rate] })
  await ok(owner.delete(`/api/agents/${writer.id}/skills/rate.text`))
  await ok(owner.post(`/api/agents/${writer.id}/deploy`, { scope: 'tenant' }))
  model.script(leadCalls([rateCall({ text: 'a', scale: 5 })]))

  expect((await runToEnd(owner, lead)).output).toMatch(
    /^not_found: .* Writer has no skill rate\.text\. A builder can put it back/,
  )
})

it('hides fixed parameters from the model, and lets it change none', async () => {
  const edge = { skills: ['rate.text'], parameters: { scale: 10, tone: 'dry', region: 'EU' } }
  const inputs = [{ name: 'tone', type: 'string', required: true }]
  const { owner, writer, lead, from } = await givenEdge(edge, { skills: [rate], inputs })
  const calls = [rateCall({ text: 'a', scale: 3 }), taskFor(writer, 'Write.', { tone: 'wild' })]
  const asked = []
  model.script(
    leadCalls(calls, ({ lastText }) => {
      asked.push(lastText)
      return { text: '{"score": 1}' }
    }),
  )

  await runToEnd(owner, lead)

  expect(JSON.stringify(from('Lead')[0].body.tools)).not.toMatch(/scale|tone|region/)
  expect(JSON.stringify(from('Lead')[0].body.tools)).toMatch(/"text"/)
  expect(asked.sort()).toEqual(['Rate a out of 10', 'Write.\n\nregion: EU\n\ntone: dry'])
})

it('gives a delegate only the tools that its edge allows', async () => {
  const edge = { tools: ['skill__check_text'] }
  const { owner, writer, lead, from } = await givenEdge(edge, {
    skills: [rate, aSkill()],
    asks: {},
  })
  const forbidden = { name: 'skill__rate_text', input: { text: 'a', scale: 5 } }
  model.script(
    leadCalls([taskFor(writer)], (request) =>
      resultsIn(request).length > 0 ? { text: request.lastText } : { toolCalls: [forbidden] },
    ),
  )

  expect((await runToEnd(owner, lead)).output).toContain('There is no tool skill__rate_text')
  expect(from('Writer')[0].tools).toEqual(['skill__check_text'])
})

it('refuses calls past the most that the edge allows', async () => {
  const { owner, writer, lead, from } = await givenEdge({ maxCalls: 2 })
  model.script(leadCalls(['a', 'b', 'c'].map((task) => taskFor(writer, task))))

  expect((await runToEnd(owner, lead)).output).toMatch(/did it\. \| .*did it\. \| call_limit/)
  expect(from('Writer')).toHaveLength(2)
})

it("keeps all calls along an edge within the edge's cost, and lets the coordinator go on", async () => {
  const { owner, writer, lead, from } = await givenEdge({ maxCostUsd: '0.02' })
  const calls = ['a', 'b', 'c', 'd'].map((task) => taskFor(writer, task))
  model.script(leadCalls(calls, () => ({ text: 'Done.', usage: { output: 1000 } })))

  const run = await runToEnd(owner, lead)

  expect(run.status).toBe('succeeded')
  expect(run.output.match(/budget_exceeded/g)).toHaveLength(2)
  expect(from('Writer')).toHaveLength(2)
})

it('stops a delegate at its deadline, in the middle of a call, and tells the coordinator', async () => {
  const { owner, writer, lead, from } = await givenEdge({ deadlineMinutes: 1 })
  model.script(leadCalls([taskFor(writer)], () => new Promise(() => {})))
  const runId = await startRun(owner, lead)
  await eventually(() => expect(from('Writer')).toHaveLength(1))

  clock.skip(61_000)

  expect((await ended(owner, runId)).output).toMatch(/^deadline_exceeded: .* 1 minute\./)
})

it('runs a bounded number of delegations at once, and keeps the work beside a failure', async () => {
  const { owner, writer, lead, from } = await givenEdge({})
  const tasks = Array.from({ length: limits.childrenAtOnce + 3 }, (_, index) => `${index}`)
  const gate = givenGate()
  model.script(
    leadCalls(
      tasks.map((task) => taskFor(writer, task)),
      ({ lastText }) => gate.opened.then(() => ({ text: lastText === '1' ? '' : lastText })),
    ),
  )
  const runId = await startRun(owner, lead)

  await eventually(() => expect(from('Writer')).toHaveLength(limits.childrenAtOnce))
  expect((await owner.get(`/api/runs/${runId}`)).body.children).toHaveLength(limits.childrenAtOnce)
  gate.open()

  const results = (await ended(owner, runId)).output.split(' | ')
  expect(results).toEqual(tasks.with(1, expect.stringMatching(/^model_error/)))
})

it('keeps a whole tree within the cap that it was started with', async () => {
  const { owner, writer, lead } = await givenEdge({})
  let round = 0
  model.script((request) => ({
    ...(nameIn(request) === 'Lead'
      ? { toolCalls: [taskFor(writer, `${round++}`)] }
      : { text: 'Done.' }),
    usage: { output: 1000 },
  }))

  const run = await ended(owner, await startRun(owner, lead, { maxCostUsd: '0.05' }))

  expect(run).toMatchObject({ error: { code: 'budget_exceeded' }, costUsd: '0.05' })
})

it('refuses a misspelt limit, which would otherwise leave the work unbounded', async () => {
  const { owner, writer, lead } = await givenEdge({})
  const edge = { agentId: writer.id, mode: 'deferred', maxCost: '1' }
  const trigger = { name: 'Hook', source: { type: 'webhook' } }
  const job = { agentId: lead.id, text: 'Go.', maxCost: '1' }

  const replies = [
    await owner.patch(`/api/agents/${lead.id}`, { delegates: [edge] }),
    await owner.post('/api/runs', job),
    await owner.post('/api/triggers', { ...trigger, ...job }),
  ]

  for (const { status, body } of replies) {
    expect(status).toBe(400)
    expect(body.detail).toMatch(/There is no field maxCost\. Use: .*maxCostUsd/)
  }
})
