import { describe, expect, it } from 'vitest'
import {
  agentNode,
  deploy,
  givenFlow,
  inTurn,
  reading,
  signed,
  statusesOf,
  untilNodes,
} from '../../../support/flows.ts'
import {
  aSkill,
  ended,
  eventually,
  givenAgent,
  givenGate,
  givenThread,
  immediately,
  later,
  nameIn,
  ok,
  runToEnd,
} from '../../../support/journeys.ts'
import { problem } from '../../../support/people.ts'
import {
  decide,
  leadCalls,
  nextRequest,
  requestsFrom,
  startRun,
  taskFor,
  waitingFor,
} from '../../../support/runs.ts'
import { givenStack } from '../../../support/stack.ts'

const { model, givenTenant } = await givenStack({
  offering: { maxOutputTokens: 1000, price: { input: '0', output: '10' } },
})

/** Writer and then Critic, at a cent a call. `work` may answer for either. */
async function givenPipeline(work = (_) => undefined) {
  const tenant = await givenTenant()
  const { owner } = tenant
  const writer = await givenAgent(owner, 'Writer', { skills: [aSkill()] })
  const critic = await givenAgent(owner, 'Critic')
  const nodes = [agentNode('draft', writer), agentNode('check', critic, 'draft')]
  const flow = await givenFlow(owner, inTurn(...nodes))
  model.script(async (request) => ({
    ...((await work(nameIn(request))) ?? signed(request)),
    usage: { output: 1000 },
  }))
  const from = requestsFrom(model)
  const calls = () => ['Writer', 'Critic'].map((name) => from(name).length)
  return { ...tenant, writer, critic, nodes, flow, calls }
}

const review = { id: 'review', type: 'approval', ...reading('work', 'task') }
const filtered = { text: 'Cut', stopReason: 'filtered' }

describe('a flow is used', () => {
  it('as a delegate, with typed inputs and typed output', async () => {
    const { owner } = await givenTenant()
    const parameters = [{ name: 'count', type: 'integer', required: true }]
    const list = aSkill({ template: 'List {{count}}', parameters, output: { type: 'list' } })
    const { id: agentId } = await givenAgent(owner, 'Writer', { skills: [list] })
    const inputs = { count: { from: 'input.count' } }
    const nodes = [{ id: 'list', type: 'skill', agentId, skill: list.name, inputs }]
    const flow = await givenFlow(owner, { nodes }, { inputs: parameters })
    const lead = await givenAgent(owner, 'Lead', { delegates: [immediately(flow)] })
    const call = { name: 'delegate__pipeline', input: { count: 2 } }
    model.script(leadCalls([call], ({ lastText }) => ({ text: JSON.stringify([lastText]) })))

    const { output, children } = await runToEnd(owner, lead)

    expect(JSON.parse(output)).toEqual(['List 2'])
    expect(children).toMatchObject([{ kind: 'flow', name: 'Pipeline' }])
  })

  it('as a delegate that is approved first, on the task as it was edited', async () => {
    const { owner, flow } = await givenPipeline()
    const lead = await givenAgent(owner, 'Lead', { delegates: [{ ...later(flow), approval: {} }] })
    model.script(leadCalls([taskFor(flow)], signed))
    const runId = await startRun(owner, lead)
    const request = await nextRequest(owner)
    const { children } = await ok(owner.get(`/api/runs/${runId}`))
    await untilNodes(owner, children[0].id, { draft: 'pending' })

    await ok(decide(owner, request, { action: 'approve', text: 'Do less.' }))

    expect((await ended(owner, runId)).output).toBe('Critic(Writer(Do less.))')
  })

  it('as a node of another flow', async () => {
    const { owner, flow, writer } = await givenPipeline()
    const outer = inTurn(agentNode('inner', flow), agentNode('last', writer, 'inner'))

    const run = await runToEnd(owner, await givenFlow(owner, outer, { name: 'Outer' }))

    expect(run).toMatchObject({ output: 'Writer(Critic(Writer(Go.)))', costUsd: '0.03' })
  })

  it('in a chat of its own, where its result is the reply', async () => {
    const { owner, flow } = await givenPipeline()
    const thread = await givenThread(owner, flow)

    const events = await thread.say('Hello.')

    const deltas = events.filter(({ type }) => type === 'TEXT_MESSAGE_CONTENT')
    expect(deltas.map(({ delta }) => delta).join('')).toBe('Critic(Writer(Hello.))')
    expect(events.filter(({ type }) => type === 'SUBAGENT_STARTED')).toHaveLength(2)
    expect(await thread.transcript()).toEqual(['user: Hello.', 'assistant: Critic(Writer(Hello.))'])
  })

  it.each(['immediate', 'deferred'])(
    "from an agent's chat, across an approval: %s",
    async (mode) => {
      const { owner, writer } = await givenPipeline()
      const flow = await givenFlow(owner, inTurn(review, agentNode('send', writer, 'review')), {
        name: 'Sign-off',
      })
      const lead = await givenAgent(owner, 'Lead', { delegates: [{ agentId: flow.id, mode }] })
      model.script(leadCalls([taskFor(flow)], signed))
      const thread = await givenThread(owner, lead)

      const saying = thread.say('Go.')
      await ok(decide(owner, await nextRequest(owner), { action: 'approve' }))
      await saying

      await eventually(async () =>
        expect((await thread.transcript()).at(-1)).toMatch(/^assistant: .*Writer\(Do it\.\)/s),
      )
    },
  )

  it('only by those that it is deployed to', async () => {
    const { owner, as, flow } = await givenPipeline()
    await ok(owner.post(`/api/agents/${flow.id}/deploy`, { scope: 'self' }))
    const [member, stranger] = [await as('member'), (await givenTenant()).owner]
    const start = (client) => client.post('/api/runs', { agentId: flow.id, text: 'Go.' })

    expect(await start(member)).toMatchObject(problem(403, 'forbidden'))
    expect(await start(stranger)).toMatchObject(problem(404, 'not_found'))
    expect((await runToEnd(owner, flow)).status).toBe('succeeded')
  })
})

it('keeps its version while it runs, and a draft changes nothing', async () => {
  const { owner, writer, critic } = await givenPipeline()
  const endingWith = (agent) => inTurn(review, agentNode('send', agent, 'review'))
  const flow = await givenFlow(owner, endingWith(writer), { name: 'Sign-off' })
  await ok(owner.patch(`/api/agents/${flow.id}`, { flow: endingWith(critic) }))
  const older = await startRun(owner, flow)
  const request = await nextRequest(owner)

  expect(await deploy(owner, flow)).toMatchObject({ version: 2 })
  await ok(decide(owner, request, { action: 'approve' }))
  expect((await ended(owner, older)).output).toBe('Writer(Go.)')

  const newer = await startRun(owner, flow)
  await ok(decide(owner, await nextRequest(owner), { action: 'approve' }))
  expect((await ended(owner, newer)).output).toBe('Critic(Go.)')
})

it("books each node's cost once, to its agent and skill", async () => {
  const { owner, writer, nodes } = await givenPipeline()
  const inputs = { text: { from: 'check' } }
  const proof = { id: 'proof', type: 'skill', agentId: writer.id, skill: 'check.text', inputs }
  const flow = await givenFlow(owner, inTurn(...nodes, proof), { name: 'Proofed' })

  const run = await runToEnd(owner, flow)

  expect(run.costUsd).toBe('0.03')
  expect(run.children.map(({ costUsd }) => costUsd)).toEqual(['0.01', '0.01', '0.01'])
  const costsBy = async (axis: string) => {
    const { rows } = await ok(owner.get(`/api/costs?groupBy=${axis}`))
    return rows.map(({ key, costUsd }) => [key, costUsd])
  }
  await expect
    .poll(() => costsBy('skill'))
    .toEqual([
      [null, '0.02'],
      ['check.text', '0.01'],
    ])
  expect((await costsBy('agent')).map(([, costUsd]) => costUsd)).toEqual(['0.02', '0.01'])
  expect(await ok(owner.get('/api/budgets/tenant'))).toMatchObject({ spentUsd: '0.03' })
})

it("says so when its result stopped at the model's output cap", async () => {
  const cut = { text: 'Half a', stopReason: 'max_tokens' }
  const { owner, flow, nodes } = await givenPipeline((name) =>
    name === 'Critic' ? cut : undefined,
  )
  const other = await givenFlow(
    owner,
    { ...inTurn(...nodes), output: { from: 'draft' } },
    { name: 'Draft' },
  )

  const runs = await Promise.all([flow, other].map((one) => runToEnd(owner, one)))

  expect(runs).toMatchObject([
    { output: 'Half a', truncated: true },
    { output: 'Writer(Go.)', truncated: false },
  ])
})

describe('a retry', () => {
  it('goes on from the failed node, inside a nested flow too', async () => {
    let isBroken = true
    const { owner, flow, calls } = await givenPipeline((name) =>
      name === 'Critic' && isBroken ? filtered : undefined,
    )
    const outer = await givenFlow(owner, inTurn(agentNode('inner', flow)), { name: 'Outer' })
    const failed = await runToEnd(owner, outer)
    expect(failed.error).toEqual({
      code: 'content_filtered',
      detail: expect.stringMatching(/^Inner: Check: /),
    })
    await untilNodes(owner, failed.children[0].id, { draft: 'succeeded', check: 'failed' })
    isBroken = false

    await ok(owner.post(`/api/runs/${failed.id}/retry`, {}))

    const run = await ended(owner, failed.id)
    expect(run).toMatchObject({ output: 'Critic(Writer(Go.))', costUsd: '0.03' })
    expect(calls()).toEqual([1, 2])
  })

  it('keeps what another branch had under way, and asks its approver again', async () => {
    const gate = givenGate()
    let isBroken = true
    const { owner, writer, critic, calls } = await givenPipeline((name) => {
      if (name === 'Writer') return gate.opened
      return isBroken ? filtered : undefined
    })
    const nodes = [agentNode('slow', writer), agentNode('broken', critic), review]
    const runId = await startRun(owner, await givenFlow(owner, { nodes }, { name: 'Branches' }))
    await nextRequest(owner)
    await untilNodes(owner, runId, { slow: 'running', broken: 'failed' })
    gate.open()
    const failed = await ended(owner, runId)
    expect(statusesOf(failed)).toEqual({ slow: 'succeeded', broken: 'failed', review: 'stopped' })
    await expect.poll(async () => (await ok(owner.get('/api/requests'))).items).toEqual([])
    isBroken = false

    await ok(owner.post(`/api/runs/${runId}/retry`, {}))
    await ok(decide(owner, await nextRequest(owner), { action: 'approve' }))

    expect((await ended(owner, runId)).status).toBe('succeeded')
    expect(calls()).toEqual([1, 2])
  })

  it('goes on under a higher cap where the money ran out', async () => {
    const { owner, flow, calls } = await givenPipeline()
    const runId = await startRun(owner, flow, { maxCostUsd: '0.01' })
    const failed = await ended(owner, runId)
    expect(failed).toMatchObject({ error: { code: 'budget_exceeded' }, costUsd: '0.01' })

    await ok(owner.post(`/api/runs/${runId}/retry`, { maxCostUsd: '0.02' }))

    expect(await ended(owner, runId)).toMatchObject({ status: 'succeeded', costUsd: '0.02' })
    expect(calls()).toEqual([1, 1])
  })
})

it('stops every branch when it is cancelled: a call in flight, a request and a wait', async () => {
  const { owner, writer, calls } = await givenPipeline(() => new Promise(() => {}))
  const nodes = [agentNode('draft', writer), review, { id: 'hold', type: 'wait', minutes: 60 }]
  const runId = await startRun(owner, await givenFlow(owner, { nodes }, { name: 'Branches' }))
  await nextRequest(owner)
  await expect.poll(calls).toEqual([1, 0])

  await ok(owner.post(`/api/runs/${runId}/cancel`))

  const run = await ended(owner, runId)
  const children = await Promise.all(run.children.map(({ id }) => ended(owner, id)))
  expect([run, ...children].map(({ status }) => status)).toEqual(Array(4).fill('cancelled'))
  expect(statusesOf(run)).toEqual({ draft: 'stopped', review: 'stopped', hold: 'stopped' })
  expect((await ok(owner.get('/api/requests'))).items).toEqual([])
})

it('starts no node while it is paused', async () => {
  const { owner, writer, calls } = await givenPipeline()
  const graph = inTurn(review, agentNode('send', writer, 'review'))
  const runId = await startRun(owner, await givenFlow(owner, graph, { name: 'Sign-off' }))
  const request = await nextRequest(owner)
  await ok(owner.post(`/api/runs/${runId}/pause`))
  await waitingFor(owner, runId, 'resume')

  await ok(decide(owner, request, { action: 'approve' }))
  await ended(owner, request.id)
  expect((await waitingFor(owner, runId, 'resume')).children).toHaveLength(1)
  expect(calls()).toEqual([0, 0])

  await ok(owner.post(`/api/runs/${runId}/resume`))
  expect((await ended(owner, runId)).output).toBe('Writer(Go.)')
})
