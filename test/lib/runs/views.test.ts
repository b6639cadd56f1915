import { expect, it } from 'vitest'
import { parseUsd, sum } from '../../../lib/money/index.ts'
import { pageShares } from '../../../lib/runs/sharing/store.ts'
import { cutTo } from '../../../lib/runs/views/excerpt.ts'
import {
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
} from '../../support/journeys.ts'
import { givenPageSize } from '../../support/page-size.ts'
import { givenPerson, problem } from '../../support/people.ts'
import { decide, leadCalls, nextRequest, startRun, taskFor } from '../../support/runs.ts'
import { givenStack } from '../../support/stack.ts'

const stack = await givenStack({ contextTokens: 400_000, offering: { maxOutputTokens: 60_000 } })
const { model } = stack

async function givenLead(edge = immediately, work?) {
  const tenant = await stack.givenTenant()
  const { owner } = tenant
  const worker = await givenAgent(owner, 'Worker')
  const lead = await givenAgent(owner, 'Lead', { delegates: [edge(worker)] })
  model.script(leadCalls([taskFor(worker, 'Count the stock.')], work))
  return { tenant, owner, worker, lead }
}

const itemsAt = async (client, path: string) => (await ok(client.get(path))).items
const idsAt = async (client, path: string) => (await itemsAt(client, path)).map(({ id }) => id)

/** A job that a chat with the Lead has handed to the Worker, and that has ended. */
async function givenJobFromChat(owner, lead) {
  const thread = await givenThread(owner, lead)
  const events = await thread.say('Private words')
  const { subagentRunId } = events.find(({ type }) => type === 'SUBAGENT_STARTED')
  return { thread, turnId: events[0].runId, job: await ended(owner, subagentRunId) }
}

it("accounts for a tree: each step's input, output and cost add up to the run's", async () => {
  const { owner, lead } = await givenLead()
  const run = await ended(owner, await startRun(owner, lead, { maxCostUsd: '5' }))

  const tree = await itemsAt(owner, `/api/runs/${run.id}/tree`)
  const steps = await itemsAt(owner, `/api/runs/${run.id}/steps`)

  expect(run).toMatchObject({ task: { text: 'Go.' }, maxCostUsd: '5', agent: { name: 'Lead' } })
  expect(tree).toMatchObject([
    { name: 'Worker', excerpt: 'Count the stock.', parentId: run.id, status: 'succeeded' },
  ])
  expect(steps).toMatchObject([
    { type: 'task', input: { text: 'Go.' } },
    { type: 'model', calls: [{ name: 'delegate__worker' }] },
    { type: 'call', child: { runId: tree[0].id }, input: { text: 'Count the stock.' } },
    { type: 'result', output: { text: 'Worker did it.' }, failed: false },
    { type: 'model', output: { text: 'Worker did it.' } },
    { type: 'outcome', status: 'succeeded' },
  ])
  const parts = [...steps, ...tree].map(({ costUsd }) => parseUsd(costUsd))
  expect(parseUsd(tree[0].costUsd)).toBeGreaterThan(0n)
  expect(sum(parts)).toBe(parseUsd(run.costUsd))
  expect(await itemsAt(owner, `/api/runs/${run.id}/steps?cursor=${steps[4].index}`)).toEqual(
    steps.slice(4),
  )
})

it('cuts a long result wherever it is polled, and gives it whole on request', async () => {
  const { owner } = await stack.givenTenant()
  const agent = await givenAgent(owner, '../Q3: "plan".exe')
  const long = 'é€'.repeat(40_000)
  model.script(() => ({ text: long, usage: { input: 1, output: 1 } }))
  const { id, output, text, textBytes } = await runToEnd(owner, agent)
  const read = (path: string) => ok(owner.get(`/api/runs/${id}${path}`))

  expect([output === long, long.startsWith(text), textBytes]).toEqual([true, true, 200_000])
  expect(JSON.stringify(await read('/state')).length).toBeLessThan(1000)
  expect(JSON.stringify(await read('?detail=summary')).length).toBeLessThan(30_000)
  const last = (await read('/steps')).items.at(-1)
  expect(last.output).toEqual({ text: 'é€'.repeat(400), wholeBytes: 200_000 })
  expect((await read(`/step?index=${last.index}`)).output.text === long).toBe(true)
  const { file } = await read('/result?format=json')
  expect(file.name).toMatch(/^q3-plan-exe-\d{4}-\d\d-\d\d\.json$/)
  expect(JSON.parse(file.content) === long).toBe(true)
  expect(await owner.get(`/api/runs/${id}/step?index=99`)).toMatchObject(problem(404, 'not_found'))
  expect(await owner.get(`/api/runs/${id}/steps?cursor=x`)).toMatchObject(
    problem(400, 'invalid_input'),
  )
})

it('never cuts a character in two', () => {
  expect(cutTo(7, '😀😀')).toEqual({ text: '😀', wholeBytes: 8 })
  expect(cutTo(8, '😀😀')).toEqual({ text: '😀😀', wholeBytes: null })
})

it("lists a person's own jobs by status, agent, text and time", async () => {
  const { tenant, owner, lead, worker } = await givenLead(later)
  const { job: handedOver } = await givenJobFromChat(owner, lead)
  const direct = await runToEnd(owner, worker, 'Price the Tea')
  const capped = await ended(owner, await startRun(owner, worker, { maxCostUsd: '0' }))
  const done = '/api/runs?status=succeeded'

  expect(await itemsAt(owner, done)).toMatchObject([
    { id: direct.id, excerpt: 'Price the Tea', costUsd: direct.costUsd },
    { id: handedOver.id },
  ])
  expect(await idsAt(owner, `${done}&agentId=${lead.id}`)).toEqual([handedOver.id])
  expect(await idsAt(owner, `${done}&q=tea+worker`)).toEqual([direct.id])
  expect(await idsAt(owner, `${done}&since=${direct.createdAt}`)).toEqual([direct.id])
  expect(await idsAt(owner, `${done}&triggerId=trg_none`)).toEqual([])
  expect(await idsAt(owner, '/api/runs?status=failed')).toEqual([capped.id])
  expect(await idsAt(owner, '/api/runs')).toEqual([])
  expect(await idsAt(await tenant.as('admin'), done)).toEqual([])
})

it('says that a job waits for a person who is asked far below it', async () => {
  const { owner, lead } = await givenLead((worker) => ({ ...immediately(worker), approval: {} }))
  const id = await startRun(owner, lead)

  await eventually(async () =>
    expect(await itemsAt(owner, '/api/runs')).toMatchObject([
      { id, waitingFor: 'children', heldUpBy: 'person' },
    ]),
  )
})

it('leaves a declined offer off the board', async () => {
  const { owner } = await stack.givenTenant()
  const worker = await givenAgent(owner, 'Worker', { description: 'Works.' })
  const lead = await givenAgent(owner, 'Lead', { offersSpecialists: true })
  model.script((request) => {
    const name = request.tools.find((tool) => tool.includes(worker.slug))
    const offers = nameIn(request) === 'Lead' && request.messages.length === 1
    return offers ? { toolCalls: [{ name, input: { task: 'Do it.' } }] } : { text: 'Shall I?' }
  })
  await (await givenThread(owner, lead)).say('Help')
  const request = await nextRequest(owner)
  const [offerId] = await idsAt(owner, '/api/runs')

  await ok(decide(owner, request, { action: 'reject' }))

  expect((await ended(owner, offerId)).status).toBe('cancelled')
  expect(await idsAt(owner, '/api/runs?status=cancelled')).toEqual([])
})

it('lets a named colleague read a whole tree, steer nothing, and lose it again', async () => {
  const { tenant, owner, lead } = await givenLead()
  const [reader, other] = await Promise.all([givenPerson(stack, tenant), tenant.as('admin')])
  const run = await runToEnd(owner, lead, 'Secret task')
  const path = `/api/runs/${run.id}`
  const views = [run, ...run.children].flatMap(({ id }) =>
    ['', '/state', '/tree', '/steps', '/step', '/result'].map((view) => `/api/runs/${id}${view}`),
  )
  const statusesFor = async (client) =>
    new Set(await Promise.all(views.map(async (view) => (await client.get(view)).status)))

  const shared = await ok(owner.put(`${path}/shares`, { personIds: [reader.id, reader.id] }))

  expect(shared.readers).toEqual([{ id: reader.id, name: reader.name }])
  expect(await statusesFor(reader)).toEqual(new Set([200]))
  expect(await statusesFor(other)).toEqual(new Set([404]))
  expect(await idsAt(reader, '/api/shared-runs')).toEqual([run.id])
  expect(Object.values((await ok(reader.get(path))).may)).not.toContain(true)
  for (const verb of ['cancel', 'pause', 'resume', 'retry', 'signals/go']) {
    expect(await reader.post(`${path}/${verb}`, {}), verb).toMatchObject(problem(403, 'forbidden'))
  }
  expect((await reader.put(`${path}/shares`, { personIds: [other.id] })).status).toBe(403)

  await ok(owner.put(`${path}/shares`, { personIds: [] }))

  expect(await statusesFor(reader)).toEqual(new Set([404]))
  expect(await idsAt(reader, '/api/shared-runs')).toEqual([])
  await eventually(async () => {
    const audit = JSON.stringify(await itemsAt(owner, '/api/audit'))
    expect(audit).toMatch(/share\.revoked.*share\.granted/)
    expect(audit).not.toContain('Secret task')
  })
})

it('shares nothing of the chat that a job came from, and erases the share with it', async () => {
  const { tenant, owner, lead } = await givenLead(later)
  const reader = await tenant.as('member')
  const stranger = await (await stack.givenTenant()).as('member')
  const { thread, turnId, job } = await givenJobFromChat(owner, lead)
  const share = (id: string, { id: personId }) =>
    owner.put(`/api/runs/${id}/shares`, { personIds: [personId] })

  expect(await share(turnId, reader)).toMatchObject(problem(409, 'wrong_status'))
  expect(await share(job.id, stranger)).toMatchObject(problem(400, 'invalid_input'))
  await ok(share(job.id, reader))

  expect(job).toMatchObject({ threadId: thread.id, path: [{ id: turnId }] })
  expect(await ok(reader.get(`/api/runs/${job.id}`))).toMatchObject({ threadId: null, path: [] })
  expect((await reader.get(`/api/runs/${turnId}/steps`)).status).toBe(404)

  await ok(owner.delete(`/api/threads/${thread.id}`))

  await eventually(async () => {
    const shares = await pageShares(stack.deps.table, tenant.id, reader.id)
    expect(shares.items).toEqual([])
  })
})

it('pages a wide tree and its steps, and still sees what it waits for', async () => {
  givenPageSize(10)
  const { owner } = await stack.givenTenant()
  const worker = await givenAgent(owner, 'Worker')
  const lead = await givenAgent(owner, 'Lead', { delegates: [immediately(worker)], asks: {} })
  const tasks = Array.from({ length: 15 }, (_, part) => `Part ${part}`)
  const asked = givenGate()
  model.script((request) => {
    if (nameIn(request) !== 'Lead') return { text: 'Done.' }
    if (request.messages.length === 1)
      return { toolCalls: tasks.map((task) => taskFor(worker, task)) }
    asked.open()
    return { toolCalls: [{ name: 'ask_for_approval', input: { title: 'All', work: 'Done.' } }] }
  })
  const id = await startRun(owner, lead)
  async function pagesOf(view: string, cursor?: string) {
    const query = cursor ? `?cursor=${cursor}` : ''
    const { items, next } = await ok(owner.get(`/api/runs/${id}/${view}${query}`))
    return [items, ...(next ? await pagesOf(view, next) : [])]
  }

  await asked.opened
  const state = await eventually(async () => {
    const state = await ok(owner.get(`/api/runs/${id}/state`))
    expect(state.heldUpBy).toBe('person')
    return state
  })

  const [tree, steps] = [await pagesOf('tree'), await pagesOf('steps')]
  expect(tree.map((page) => page.length)).toEqual([10, 6])
  expect(Math.max(...steps.map((page) => page.length))).toBeLessThanOrEqual(10)
  const calls = steps.flat().filter(({ type }) => type === 'call')
  expect(calls.map(({ input }) => input.text)).toEqual([...tasks, 'Done.'])
  const costs = [...tree, ...steps].flat().map(({ costUsd }) => parseUsd(costUsd))
  expect(sum(costs)).toBe(parseUsd(state.costUsd))
})
