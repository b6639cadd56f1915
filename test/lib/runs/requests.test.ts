import { expect, it } from 'vitest'
import { transact } from '../../../lib/aws/index.ts'
import { limits } from '../../../lib/kernel/index.ts'
import { putRequest } from '../../../lib/runs/requests/store.ts'
import { givenClock } from '../../support/clock.ts'
import {
  ended,
  eventually,
  givenAgent,
  givenThread,
  immediately,
  ok,
  resultsIn,
} from '../../support/journeys.ts'
import { problem } from '../../support/people.ts'
import {
  decide,
  leadCalls,
  nextRequest,
  requestsFrom,
  startRun,
  taskFor,
  waitingFor,
} from '../../support/runs.ts'
import { givenStack } from '../../support/stack.ts'

const dayMs = 24 * 60 * 60 * 1000
const clock = givenClock()
const { deps, model, givenTenant, sweep } = await givenStack({ clock })

const askApproval = { name: 'ask_for_approval', input: { title: 'The plan', work: '# Plan' } }

async function givenAskingRun(asks = {}, call = askApproval) {
  const tenant = await givenTenant()
  const lead = await givenAgent(tenant.owner, 'Lead', { asks })
  model.script(leadCalls([call]))
  const from = requestsFrom(model)
  return { ...tenant, lead, from, runId: await startRun(tenant.owner, lead) }
}

async function givenGatedRun(edge = {}) {
  const { owner } = await givenTenant()
  const writer = await givenAgent(owner, 'Writer')
  const delegates = [{ agentId: writer.id, mode: 'immediate', approval: {}, ...edge }]
  const lead = await givenAgent(owner, 'Lead', { delegates })
  model.script(
    leadCalls([taskFor(writer, 'Send it.')], ({ lastText }) => ({ text: `Did: ${lastText}` })),
  )
  const from = requestsFrom(model)
  return { owner, from, runId: await startRun(owner, lead) }
}

it.each([
  [{ action: 'approve' }, 'Approved.'],
  [{ action: 'approve', text: '# Better' }, 'Approved, with changes. It now reads:\n\n# Better'],
  [
    { action: 'send_back', comment: 'Shorter.' },
    'Sent back. Rework it, and ask again.\n\nComment: Shorter.',
  ],
  [{ action: 'reject' }, 'Rejected. Do not go ahead with it.'],
])('gives the agent the decision %j', async (decision, result) => {
  const { owner, runId } = await givenAskingRun()
  const request = await nextRequest(owner)
  expect(request).toMatchObject({ title: 'The plan', text: '# Plan', agentName: 'Lead' })
  await waitingFor(owner, runId, 'person')

  await ok(decide(owner, request, decision))

  expect((await ended(owner, runId)).output).toBe(result)
  const tree = await ok(owner.get(`/api/runs/${runId}/tree`))
  expect(tree.items).toMatchObject([{ id: request.id, decision: decision.action }])
  expect((await ok(owner.get('/api/requests'))).items).toEqual([])
})

it('takes an answer to a question, and no approval of it', async () => {
  const { owner, runId } = await givenAskingRun(
    {},
    { name: 'ask_question', input: { question: 'When?' } },
  )
  const request = await nextRequest(owner)

  expect(await decide(owner, request, { action: 'approve' })).toMatchObject(
    problem(400, 'invalid_input'),
  )
  await ok(decide(owner, request, { action: 'answer', text: 'Monday.' }))

  expect((await ended(owner, runId)).output).toBe('Monday.')
})

it('acts once on many approvals, and refuses a different decision after them', async () => {
  const { owner, runId, from } = await givenGatedRun()
  const request = await nextRequest(owner)

  await Promise.all(
    Array.from({ length: 5 }, () => ok(decide(owner, request, { action: 'approve' }))),
  )

  expect(await decide(owner, request, { action: 'reject' })).toMatchObject(
    problem(409, 'already_decided'),
  )
  expect((await ended(owner, runId)).output).toBe('Did: Send it.')
  expect(from('Writer')).toHaveLength(1)
})

it('lets only the named role decide, and shows others nothing', async () => {
  const { as } = await givenTenant()
  const [builder, finance, member] = await Promise.all(['builder', 'finance', 'member'].map(as))
  const lead = await givenAgent(builder, 'Lead', {
    asks: { approver: { kind: 'role', role: 'finance' } },
  })
  model.script(leadCalls([askApproval]))
  const runId = await startRun(builder, lead)
  const request = await nextRequest(finance)

  expect(await decide(builder, request, { action: 'approve' })).toMatchObject(
    problem(403, 'forbidden'),
  )
  expect(await decide(member, request, { action: 'approve' })).toMatchObject(
    problem(404, 'not_found'),
  )
  await ok(decide(finance, request, { action: 'approve' }))

  expect((await ended(builder, runId)).output).toBe('Approved.')
  expect(await finance.get(`/api/runs/${runId}`)).toMatchObject(problem(404, 'not_found'))
})

it('starts a delegation that needs approval only then, with the task as it was edited', async () => {
  const { owner, runId, from } = await givenGatedRun()
  const request = await nextRequest(owner)
  expect(request).toMatchObject({ title: 'Hand a task to Writer', text: 'Send it.' })
  expect(from('Writer')).toEqual([])

  await ok(decide(owner, request, { action: 'approve', text: 'Send half.' }))

  expect((await ended(owner, runId)).output).toBe('Did: Send half.')
})

it("gives a delegate its approver's comment with the task", async () => {
  const { owner, runId } = await givenGatedRun()

  await ok(decide(owner, await nextRequest(owner), { action: 'approve', comment: 'Not to Sales.' }))

  expect((await ended(owner, runId)).output).toMatch(/^Did: Send it\.\n\n.*: Not to Sales\.$/)
})

it('tells the coordinator why a delegation was sent back, and never starts it', async () => {
  const { owner, runId, from } = await givenGatedRun()

  await ok(decide(owner, await nextRequest(owner), { action: 'send_back', comment: 'Not yet.' }))

  expect((await ended(owner, runId)).output).toMatch(/^rejected: .*sent this back.*Not yet\./)
  expect(from('Writer')).toEqual([])
})

it("counts no call that was sent back against the edge's most calls", async () => {
  const { owner, runId } = await givenGatedRun({ maxCalls: 1 })
  const first = await nextRequest(owner)
  model.script(({ lastText, tools }) => {
    if (tools.length === 0) return { text: 'Sent.' }
    if (lastText.startsWith('call_limit')) return { text: lastText }
    const task = lastText.startsWith('rejected') ? 'Send less.' : 'Send more.'
    return { toolCalls: [taskFor({ slug: 'writer' }, task)] }
  })

  await ok(decide(owner, first, { action: 'send_back', comment: 'Too much.' }))
  await ok(decide(owner, await nextRequest(owner), { action: 'approve' }))

  expect(await ended(owner, runId)).toMatchObject({
    output: expect.stringMatching(/^call_limit/),
    children: [{ status: 'failed' }, { status: 'succeeded' }],
  })
})

it('withdraws the request of a run that is cancelled', async () => {
  const { owner, runId } = await givenAskingRun()
  const request = await nextRequest(owner)

  await ok(owner.post(`/api/runs/${runId}/cancel`))

  await ended(owner, request.id)
  expect((await ok(owner.get('/api/requests'))).items).toEqual([])
  expect(await decide(owner, request, { action: 'approve' })).toMatchObject(
    problem(409, 'wrong_status'),
  )
})

it('leaves a chat free while its request is open, and brings the decision to it', async () => {
  const { owner } = await givenTenant()
  const lead = await givenAgent(owner, 'Lead', { asks: {} })
  model.script(leadCalls([askApproval]))
  const thread = await givenThread(owner, lead)

  expect((await thread.say('Plan.')).at(-1).type).toBe('RUN_FINISHED')
  await ok(decide(owner, await nextRequest(owner), { action: 'approve' }))

  await eventually(async () => expect((await thread.transcript()).at(-1)).toContain('Approved.'))
})

it("counts a delegate's deadline from its approval", async () => {
  const { owner, runId } = await givenGatedRun({ deadlineMinutes: 5 })
  const request = await nextRequest(owner)
  await waitingFor(owner, request.id, 'person')
  clock.skip(dayMs)

  await ok(decide(owner, request, { action: 'approve' }))

  expect((await ended(owner, runId)).output).toBe('Did: Send it.')
})

it('waits 30 days at no cost, and then tells the agent that nobody replied', async () => {
  const { owner, runId, from } = await givenAskingRun({ timeoutMinutes: 30 * 24 * 60 })
  const request = await nextRequest(owner)
  const { costUsd } = await waitingFor(owner, runId, 'person')

  for (let week = 0; week < 4; week++) {
    await waitingFor(owner, request.id, 'person')
    clock.skip(7 * dayMs + 60_000)
    await sweep()
  }
  expect(await waitingFor(owner, runId, 'person')).toMatchObject({ costUsd })
  expect(await nextRequest(owner)).toMatchObject({ status: 'open' })
  expect(from('Lead')).toHaveLength(1)

  clock.skip(2 * dayMs)
  await sweep()

  expect((await ended(owner, runId)).output).toBe('timed_out: Nobody replied in time to: The plan')
  expect(await decide(owner, request, { action: 'approve' })).toMatchObject(
    problem(409, 'timed_out'),
  )
})

it("pages through a person's own requests and their role's, the most urgent first", async () => {
  const { id: tenantId, as } = await givenTenant()
  const finance = await as('finance')
  const question = { approver: { kind: 'starter' }, timeoutMinutes: 1, asks: 'answer' }
  const requests = Array.from({ length: limits.pageItems + 3 }, (_, position) => ({
    tenantId,
    id: `run_${1000 + position}`,
    question: { ...question, title: 'When?', mayEdit: false, maySendBack: false },
    addressee: position % 3 === 0 ? finance.id : 'finance',
    excerpt: 'When?',
    chain: [],
    path: ['run_1'],
    starterId: finance.id,
    status: 'open',
    createdAt: 0,
  }))
  const now = clock.now()
  // The first has expired, and the page ends between two that expire together.
  const expiryAt = (position: number) =>
    position ? now + dayMs + Math.floor(position / 2) : now - 1
  for (const [position, request] of requests.entries()) {
    await transact(...putRequest(deps.table, { ...request, expiresAt: expiryAt(position) }))
  }

  const first = await ok(finance.get('/api/requests'))
  const rest = await ok(finance.get(`/api/requests?cursor=${first.next}`))

  const idsOf = (items) => items.map(({ id }) => id)
  expect(idsOf([...first.items, ...rest.items])).toEqual(idsOf(requests.slice(1)))
  expect(rest.next).toBeNull()
  expect(await finance.get('/api/requests?cursor=x')).toMatchObject(problem(400, 'invalid_input'))
})

it('lists what a run waits for at any depth, for its starter alone, until it is decided', async () => {
  const { owner, as } = await givenTenant()
  const [builder, finance] = [await as('builder'), await as('finance')]
  const asks = { approver: { kind: 'role', role: 'finance' } }
  const [writer, editor] = [
    await givenAgent(builder, 'Writer', { asks }),
    await givenAgent(builder, 'Editor', { asks }),
  ]
  const delegates = [immediately(writer), immediately(editor)]
  const lead = await givenAgent(builder, 'Lead', { delegates })
  model.script(
    leadCalls([taskFor(writer), taskFor(editor)], (request) =>
      resultsIn(request).length > 0 ? { text: 'Done.' } : { toolCalls: [askApproval] },
    ),
  )
  const runId = await startRun(builder, lead)
  const waitsOf = async (id: string) => (await ok(builder.get(`/api/runs/${id}/requests`))).items
  await eventually(async () => expect(await waitsOf(runId)).toHaveLength(2))
  const [first, second] = (await ok(builder.get(`/api/runs/${runId}`))).children

  const [request, ...others] = await waitsOf(first.id)
  expect([request, others]).toMatchObject([{ agentName: first.name, mayDecide: false }, []])
  expect(await owner.get(`/api/runs/${runId}/requests`)).toMatchObject(problem(404, 'not_found'))
  expect(await ok(builder.get(`/api/requests/${request.id}`))).toMatchObject({
    origin: { runId: first.id, threadId: null },
  })

  expect(await ok(decide(finance, request, { action: 'approve' }))).toMatchObject({ origin: null })
  expect(await waitsOf(runId)).toMatchObject([{ agentName: second.name }])
  await ok(builder.post(`/api/runs/${runId}/cancel`))
  await eventually(async () => expect(await waitsOf(runId)).toEqual([]))
})
