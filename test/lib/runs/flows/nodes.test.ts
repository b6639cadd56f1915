import { describe, expect, it } from 'vitest'
import { givenClock } from '../../../support/clock.ts'
import {
  agentNode,
  givenFlow,
  inTurn,
  json,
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
  nameIn,
  ok,
  resultsIn,
  runToEnd,
} from '../../../support/journeys.ts'
import { problem } from '../../../support/people.ts'
import { decide, nextRequest, requestsFrom, startRun, waitingFor } from '../../../support/runs.ts'
import { givenStack } from '../../../support/stack.ts'

const dayMs = 24 * 60 * 60 * 1000
const clock = givenClock()
const { model, givenTenant, sweep } = await givenStack({ clock })

async function givenWriter() {
  const tenant = await givenTenant()
  const writer = await givenAgent(tenant.owner, 'Writer')
  model.script(signed)
  return { ...tenant, writer, from: requestsFrom(model) }
}

async function skipTime(durationMs: number) {
  clock.skip(durationMs)
  await sweep()
}

describe('an agent node', () => {
  it('runs the full loop in a session of its own, on text as it was typed', async () => {
    const { owner } = await givenTenant()
    const writer = await givenAgent(owner, 'Writer', { skills: [aSkill()] })
    const flow = await givenFlow(owner, inTurn(agentNode('a', writer), agentNode('b', writer, 'a')))
    const from = requestsFrom(model)
    model.script((request) => {
      if (!nameIn(request) || resultsIn(request).length > 0) return { text: request.lastText }
      return { toolCalls: [{ name: 'skill__check_text', input: { text: request.lastText } }] }
    })

    const { output } = await runToEnd(owner, flow, 'pay $$5 and $& {{text}}')

    expect(output).toBe('Check Check pay $$5 and $& {{text}}')
    expect(from('Writer').map(({ messages }) => messages.length)).toEqual([1, 3, 1, 3])
  })

  it('works beside the nodes of other branches, and its output is joined with theirs', async () => {
    const { owner, writer, from } = await givenWriter()
    const inputs = { a: { from: 'slow' }, b: { from: 'second' } }
    const flow = await givenFlow(owner, {
      nodes: [
        { ...agentNode('slow', writer), task: 'Slowly: {{text}}' },
        agentNode('first', writer),
        agentNode('second', writer, 'first'),
        { id: 'both', type: 'agent', agentId: writer.id, task: '{{a}} + {{b}}', inputs },
      ],
      edges: [
        { from: 'first', to: 'second' },
        { from: 'slow', to: 'both' },
        { from: 'second', to: 'both' },
      ],
    })
    const gate = givenGate()
    model.script(async (request) => {
      if (request.lastText.startsWith('Slowly')) await gate.opened
      return signed(request)
    })
    const runId = await startRun(owner, flow)

    await untilNodes(owner, runId, { slow: 'running', second: 'succeeded', both: 'pending' })
    gate.open()

    const { output } = await ended(owner, runId)
    expect(output).toBe('Writer(Writer(Slowly: Go.) + Writer(Writer(Go.)))')
    expect(from('Writer')).toHaveLength(4)
  })
})

describe('skill and condition nodes', () => {
  const rate = aSkill({
    name: 'rate',
    template: 'Rate {{ticket}}',
    parameters: [{ name: 'ticket', type: 'document', required: true }],
    output: {
      type: 'structured',
      schema: {
        properties: {
          score: { type: 'integer' },
          team: { enum: ['billing', 'sales'] },
          known: { type: 'boolean' },
        },
      },
    },
  })
  const escalate = aSkill({
    name: 'escalate',
    template: 'Page {{team}} at {{level}}, known: {{known}}',
    parameters: [
      { name: 'team', type: 'enum', values: ['billing', 'sales'], required: true },
      { name: 'level', type: 'integer', required: true },
      { name: 'known', type: 'boolean', required: true },
    ],
  })

  async function givenTriage() {
    const { owner } = await givenTenant()
    const desk = await givenAgent(owner, 'Desk', { skills: [rate, escalate] })
    const skillNode = (skill, inputs) => ({
      id: skill,
      type: 'skill',
      agentId: desk.id,
      skill,
      inputs,
    })
    const graph = {
      nodes: [
        skillNode('rate', { ticket: { from: 'input.ticket' } }),
        {
          id: 'urgent',
          type: 'condition',
          test: 'greater_than',
          inputs: { subject: { from: 'rate.score' }, operand: { from: 'input.above' } },
        },
        skillNode('escalate', {
          team: { from: 'rate.team' },
          level: { from: 'rate.score' },
          known: { from: 'rate.known' },
        }),
        agentNode('reply', desk, 'input.ticket'),
      ],
      edges: [
        { from: 'rate', to: 'urgent' },
        { from: 'urgent', to: 'escalate', on: 'true' },
        { from: 'urgent', to: 'reply', on: 'false' },
      ],
    }
    const inputs = [
      { name: 'ticket', type: 'document', required: true },
      { name: 'above', type: 'integer', default: 3 },
    ]
    const flow = await givenFlow(owner, graph, { inputs })
    model.script(({ lastText }) =>
      lastText.startsWith('Rate')
        ? json({ score: 4, team: 'billing', known: false })
        : { text: lastText },
    )
    const start = (input) => owner.post('/api/runs', { agentId: flow.id, input })
    return { start, run: async (input) => ended(owner, (await ok(start(input))).id) }
  }

  it("map one skill's typed output onto another's fields, down the branch that holds", async () => {
    const { run } = await givenTriage()
    const ticket = { text: 'Charged twice.' }

    const [urgent, calm] = await Promise.all([run({ ticket }), run({ ticket, above: 4 })])

    expect(urgent.output).toBe('Page billing at 4, known: false')
    expect(statusesOf(urgent)).toMatchObject({ escalate: 'succeeded', reply: 'skipped' })
    expect(calm.output).toBe('Charged twice.')
    expect(statusesOf(calm)).toMatchObject({ escalate: 'skipped', reply: 'succeeded' })
  })

  it("never start on input that does not fit the flow's", async () => {
    const { start } = await givenTriage()

    const refused = await start({ above: 'three' })

    expect(refused).toMatchObject(problem(400, 'invalid_input'))
    expect(refused.body.detail).toMatch(/ticket.*above/s)
  })
})

describe('an approval node', () => {
  async function givenReview(review = {}, edges = []) {
    const { writer, ...tenant } = await givenWriter()
    const line = inTurn(
      agentNode('draft', writer),
      {
        id: 'review',
        type: 'approval',
        reviserId: writer.id,
        ...reading('work', 'draft'),
        ...review,
      },
      agentNode('send', writer, 'review'),
    )
    const nodes = [...line.nodes, ...edges.map(({ to }) => agentNode(to, writer, 'error.review'))]
    const flow = await givenFlow(tenant.owner, { nodes, edges: [...line.edges, ...edges] })
    return { ...tenant, runId: await startRun(tenant.owner, flow) }
  }

  it('has what is sent back reworked, and passes on the work as its approver edited it', async () => {
    const { owner, as, runId, from } = await givenReview({
      approver: { kind: 'role', role: 'finance' },
    })
    const approver = await as('finance')
    const first = await nextRequest(approver)
    expect(first).toMatchObject({ title: 'Review', text: 'Writer(Go.)', maySendBack: true })
    await untilNodes(owner, runId, { draft: 'succeeded', review: 'waiting', send: 'pending' })

    await ok(decide(approver, first, { action: 'send_back', comment: 'Shorter.' }))
    const second = await nextRequest(approver)
    expect(second.title).toBe('Review, revision 1')
    expect(second.text).toMatch(/Writer\(Go\.\).*Shorter\./s)
    const approve = () => decide(approver, second, { action: 'approve', text: 'Mine.' })
    await Promise.all([approve(), approve()])

    const { output, nodes } = await ended(owner, runId)
    expect(output).toBe('Writer(Mine.)')
    expect(nodes[1].note).toBe('Approved with changes')
    expect(from('Writer')).toHaveLength(3)
  })

  it('fails the flow when rejected, and asks again on a retry', async () => {
    const { owner, runId, from } = await givenReview()
    await ok(decide(owner, await nextRequest(owner), { action: 'reject', comment: 'Too dear.' }))
    expect((await ended(owner, runId)).error).toEqual({
      code: 'rejected',
      detail: 'Review: It was rejected: Too dear.',
    })

    await ok(owner.post(`/api/runs/${runId}/retry`, {}))
    await ok(decide(owner, await nextRequest(owner), { action: 'approve' }))

    expect((await ended(owner, runId)).output).toBe('Writer(Writer(Go.))')
    expect(from('Writer')).toHaveLength(2)
  })

  const otherWays = [
    { from: 'review', to: 'shelve', on: 'rejected' },
    { from: 'review', to: 'chase', on: 'timed_out' },
  ]

  it('follows the edge for a rejection, with its reason', async () => {
    const { owner, runId } = await givenReview({}, otherWays)

    await ok(decide(owner, await nextRequest(owner), { action: 'reject', comment: 'Too dear.' }))

    const run = await ended(owner, runId)
    expect(run.output).toBe('Writer(It was rejected: Too dear.)')
    expect(statusesOf(run)).toMatchObject({ send: 'skipped', chase: 'skipped' })
  })

  it('follows the edge for a time-out', async () => {
    const { owner, runId } = await givenReview({ timeoutMinutes: 24 * 60 }, otherWays)
    await waitingFor(owner, (await nextRequest(owner)).id, 'person')

    await skipTime(dayMs + 60_000)

    const run = await ended(owner, runId)
    expect(run.output).toBe('Writer(Nobody replied in time to: Review)')
    expect(statusesOf(run)).toMatchObject({ send: 'skipped', shelve: 'skipped' })
  })

  it('passes on the answer to a question', async () => {
    const { owner, runId } = await givenReview({ asks: 'answer', reviserId: undefined })

    await ok(decide(owner, await nextRequest(owner), { action: 'answer', text: 'Blue.' }))

    expect((await ended(owner, runId)).output).toBe('Writer(Blue.)')
  })
})

describe('a wait node', () => {
  async function givenWait(wait, read: string) {
    const { owner, writer, from } = await givenWriter()
    const flow = await givenFlow(
      owner,
      inTurn({ id: 'hold', type: 'wait', ...wait }, agentNode('then', writer, read)),
    )
    const runId = await startRun(owner, flow)
    async function untilWaiting(cause: string) {
      const child = await eventually(async () => {
        const { children } = await waitingFor(owner, runId, 'children')
        return children.at(-1)
      })
      await waitingFor(owner, child.id, cause)
      return ok(owner.get(`/api/runs/${runId}`))
    }
    return { owner, from, runId, untilWaiting }
  }

  it('waits 30 days at no cost, and no less', async () => {
    const { owner, from, runId, untilWaiting } = await givenWait({ minutes: 30 * 24 * 60 }, 'task')

    for (const days of [7.1, 7.1, 7.1, 7.1, 1.5]) {
      await untilWaiting('time')
      await skipTime(days * dayMs)
    }
    expect(await untilWaiting('time')).toMatchObject({
      costUsd: '0',
      nodes: [{ status: 'waiting' }, {}],
    })
    expect(from('Writer')).toHaveLength(0)
    await skipTime(0.2 * dayMs)

    expect((await ended(owner, runId)).output).toBe('Writer(Go.)')
  })

  it('goes on at its own signal, with the data', async () => {
    const { owner, runId, untilWaiting } = await givenWait({ signal: 'signed' }, 'hold.by.name')
    await untilWaiting('signal')
    const signal = (name, data) => ok(owner.post(`/api/runs/${runId}/signals/${name}`, { data }))

    expect(await signal('paid', { by: { name: 'Another' } })).toMatchObject({ awaited: false })
    expect(await signal('paid', { by: { name: 'Another' } })).toMatchObject({ awaited: false })
    await expect(signal('paid', 'More.')).rejects.toThrow(/409.*already_decided/)
    expect(await signal('signed', { by: { name: 'Acme' } })).toMatchObject({ awaited: true })

    expect((await ended(owner, runId)).output).toBe('Writer(Acme)')
  })

  it('fails when its signal does not come in time, and waits afresh on a retry', async () => {
    const wait = { signal: 'signed', minutes: 60 }
    const { owner, runId, untilWaiting } = await givenWait(wait, 'hold')
    await untilWaiting('signal')

    await skipTime(dayMs)
    expect((await ended(owner, runId)).error).toEqual({
      code: 'timed_out',
      detail: 'Hold: The signal signed did not come in time.',
    })

    await ok(owner.post(`/api/runs/${runId}/retry`, {}))
    await ok(owner.post(`/api/runs/${runId}/signals/signed`, { data: 'Late.' }))
    expect((await ended(owner, runId)).output).toBe('Writer(Late.)')
  })
})
