import { beforeEach, expect, it } from 'vitest'
import { aSkill, givenAgent, givenThread, nameIn, ok, resultsIn } from '../../support/journeys.ts'
import { givenStack } from '../../support/stack.ts'
import { textOf } from '../../support/stack-client.ts'

const { model, givenTenant } = await givenStack({ protocol: 'bedrock' })
beforeEach(() => model.script())

const verdict = {
  type: 'structured',
  schema: { type: 'object', properties: { score: { type: 'integer' } }, required: ['score'] },
}

async function givenSkill(fields = {}) {
  const tenant = await givenTenant()
  const agent = await givenAgent(tenant.owner, 'Checker', { skills: [aSkill(fields)] })
  const path = `/api/agents/${agent.id}/skills/check.text/invoke`
  const invoke = (input = { text: 'this' }, headers?) => tenant.owner.post(path, { input }, headers)
  return { ...tenant, agent, invoke }
}

const costBySkill = async (client) => {
  const { rows } = await ok(client.get('/api/costs?groupBy=skill'))
  return Object.fromEntries(rows.map(({ key, costUsd }) => [key, costUsd]))
}

it('sends the filled template as it was typed, and answers with output and cost', async () => {
  const { invoke, owner } = await givenSkill()
  model.script(() => ({ text: ' Fine. ', usage: { input: 30, output: 15 } }))

  const { body } = await invoke({ text: 'pay $$5 and $& more' })

  expect(model.requests.at(-1).lastText).toBe('Check pay $$5 and $& more')
  expect(body).toMatchObject({ output: 'Fine.', costUsd: '0.000315' })
  const run = await ok(owner.get(`/api/runs/${body.runId}`))
  expect(run).toMatchObject({ status: 'succeeded', output: 'Fine.', costUsd: '0.000315' })
})

it('refuses bad input before any call', async () => {
  const { invoke } = await givenSkill()
  const callsBefore = model.requests.length

  const { status, body } = await invoke({ txet: 'typo' })

  expect([status, body.errors.map(({ field }) => field)]).toEqual([
    400,
    ['input.text', 'input.txet'],
  ])
  expect(model.requests).toHaveLength(callsBefore)
})

it('repairs a wrong shape, telling the model what was wrong', async () => {
  const { invoke } = await givenSkill({ output: verdict })
  const replies = ['{"score": "high"}', 'Sure:\n```json\n{"score": 4}\n```']
  model.script(() => ({ text: replies.shift(), usage: { input: 0, output: 100 } }))

  expect((await invoke()).body).toMatchObject({ output: { score: 4 }, costUsd: '0.003' })
  expect(model.requests.at(-1).lastText).toContain('#/score')
})

it('refuses after two repairs, and books all three calls to the skill', async () => {
  const { invoke, owner } = await givenSkill({ output: verdict })
  model.script(() => ({ text: 'No JSON here.', usage: { input: 0, output: 100 } }))

  expect(await invoke()).toMatchObject({ status: 502, body: { code: 'invalid_output' } })
  expect(await costBySkill(owner)).toEqual({ 'check.text': '0.0045' })
})

it('pays once for a repeated request', async () => {
  const { invoke, owner } = await givenSkill()
  const repeat = () => invoke({ text: 'x' }, { 'Idempotency-Key': 'k' })

  const [first, second] = await Promise.all([repeat(), repeat()])

  expect(second.body).toEqual(first.body)
  expect(await costBySkill(owner)).toEqual({ 'check.text': first.body.costUsd })
})

it('keeps a skill from people or from models, as it declares', async () => {
  const forAgents = await givenSkill({ invocableBy: 'agent' })
  const forPeople = await givenSkill({ invocableBy: 'user' })
  const toolCalls = [{ name: 'skill__check_text', input: { text: 'x' } }]
  model.script((request) =>
    resultsIn(request).length || /not_found/.test(request.lastText)
      ? { text: request.lastText }
      : { toolCalls },
  )

  const events = await (await givenThread(forPeople.owner, forPeople.agent)).say('Check it.')

  expect((await forAgents.invoke()).status).toBe(403)
  expect(textOf(events)).toContain('There is no tool skill__check_text')
  expect(Object.keys(await costBySkill(forPeople.owner))).toEqual(['null'])
})

it('runs the shipped summary by API, from chat and as a tool, all booked to the skill', async () => {
  const { owner } = await givenTenant()
  const [skill] = (await ok(owner.get('/api/skills'))).items
  const { agentId, name, sample } = skill
  model.script((request) => {
    if (!nameIn(request)) return { text: 'In short.', usage: { input: 0, output: 100 } }
    const usage = { input: 0, output: 10 }
    if (resultsIn(request).length > 0) return { text: `It says: ${request.lastText}`, usage }
    return {
      toolCalls: [{ name: 'skill__summarise_executive', input: { document: 'Long.' } }],
      usage,
    }
  })

  const byApi = await owner.post(`/api/agents/${agentId}/skills/${name}/invoke`, { input: sample })
  expect(model.requests.at(-1).lastText).toContain(sample.document.text)
  const chat = await givenThread(owner)
  const fromChat = await owner.events(chat.path, { skill: { agentId, name, input: sample } })
  const asTool = await (await givenThread(owner, { id: agentId })).say('Summarise: Long.')

  expect([byApi.body.output, textOf(fromChat), textOf(asTool)]).toEqual([
    'In short.',
    'In short.',
    'It says: In short.',
  ])
  expect(await chat.transcript()).toEqual(['user: Executive summary', 'assistant: In short.'])
  expect(await costBySkill(owner)).toEqual({ 'summarise.executive': '0.0045', null: '0.0003' })
})

it('shows only checked output in a thread, and lets later turns read it', async () => {
  const { owner, agent } = await givenSkill({ output: { type: 'list' } })
  const thread = await givenThread(owner)
  const replies = ['not a list', '["a", "b"]', 'Two.']
  model.script(() => ({ text: replies.shift() }))

  const skill = { agentId: agent.id, name: 'check.text', input: { text: 'this' } }
  const events = await owner.events(thread.path, { skill })
  await thread.say('How many?')

  expect(textOf(events)).toBe('- a\n- b')
  const sent = model.requests.at(-1).messages.map(({ text }) => text)
  expect(sent).toEqual(['Check this', '- a\n- b', 'How many?'])
})
