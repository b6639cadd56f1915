import { expect, it } from 'vitest'
import {
  delegateTo,
  ended,
  eventually,
  givenAgent,
  givenGate,
  givenThread,
  later,
  nameIn,
  ok,
  resultsIn,
} from '../../support/journeys.ts'
import { problem } from '../../support/people.ts'
import { requestsFrom, startRun, waitingFor } from '../../support/runs.ts'
import { givenStack } from '../../support/stack.ts'

const { model, givenTenant } = await givenStack({
  offering: { maxOutputTokens: 1000, price: { input: '0', output: '10' } },
})

/** Top hands work to Lead, who hands it to Writer. `work` may answer for any of them. */
async function givenTree(work) {
  const { owner } = await givenTenant()
  const writer = await givenAgent(owner, 'Writer')
  const lead = await givenAgent(owner, 'Lead', { delegates: [later(writer)] })
  const top = await givenAgent(owner, 'Top', { delegates: [later(lead)] })
  model.script(async (request) => {
    const name = nameIn(request)
    const hasResults = resultsIn(request).length > 0
    const next = { Top: lead, Lead: writer }[name]
    const usual = next && !hasResults ? delegateTo(next) : { text: `${name}: ${request.lastText}` }
    return { ...((await work({ name, hasResults })) ?? usual), usage: { output: 1000 } }
  })
  const from = requestsFrom(model)
  const calls = () => ['Top', 'Lead', 'Writer'].map((name) => from(name).length)
  return { owner, top, calls }
}

const wholeAnswer = 'Top: Lead: Writer: Do it.'

it('pauses a whole tree after the call in flight, and goes on from there', async () => {
  const gate = givenGate()
  const { owner, top, calls } = await givenTree(({ name }) =>
    name === 'Writer' ? gate.opened : undefined,
  )
  const runId = await startRun(owner, top)
  await eventually(() => expect(calls()).toEqual([1, 1, 1]))

  await ok(owner.post(`/api/runs/${runId}/pause`))
  const { children } = await waitingFor(owner, runId, 'resume')
  const lead = await waitingFor(owner, children[0].id, 'resume')
  gate.open()
  await eventually(async () => {
    const { costUsd, status } = await ok(owner.get(`/api/runs/${lead.children[0].id}`))
    expect([costUsd, status]).toEqual(['0.01', expect.stringMatching(/waiting|succeeded/)])
  })
  await waitingFor(owner, children[0].id, 'resume')
  expect(calls()).toEqual([1, 1, 1])
  await ok(owner.post(`/api/runs/${runId}/resume`))

  expect((await ended(owner, runId)).output).toBe(wholeAnswer)
  expect(calls()).toEqual([2, 2, 1])
})

it('cancels a paused tree', async () => {
  const { owner, top, calls } = await givenTree(({ name }) =>
    name === 'Writer' ? new Promise(() => {}) : undefined,
  )
  const runId = await startRun(owner, top)
  await eventually(() => expect(calls()).toEqual([1, 1, 1]))
  await ok(owner.post(`/api/runs/${runId}/pause`))
  await waitingFor(owner, runId, 'resume')

  await ok(owner.post(`/api/runs/${runId}/cancel`))

  let run = await ended(owner, runId)
  while (run.children.length > 0) run = await ended(owner, run.children[0].id)
  expect(run).toMatchObject({ name: 'Writer', status: 'cancelled' })
})

it('retries from the failed step, and pays for no finished step again', async () => {
  let isBroken = true
  const { owner, top, calls } = await givenTree(({ name, hasResults }) =>
    name === 'Top' && hasResults && isBroken ? { text: 'Cut', stopReason: 'filtered' } : undefined,
  )
  const runId = await startRun(owner, top)
  expect((await ended(owner, runId)).error.code).toBe('content_filtered')
  isBroken = false

  await Promise.all([1, 2].map(() => owner.post(`/api/runs/${runId}/retry`, {})))

  expect(await ended(owner, runId)).toMatchObject({ output: wholeAnswer, costUsd: '0.06' })
  expect(calls()).toEqual([3, 2, 1])
})

it('retries every level of a tree that ran out of money, under a higher cap', async () => {
  const { owner, top, calls } = await givenTree(() => undefined)
  const runId = await startRun(owner, top, { maxCostUsd: '0.02' })
  expect((await ended(owner, runId)).error.code).toBe('budget_exceeded')
  expect(calls()).toEqual([1, 1, 0])

  await ok(owner.post(`/api/runs/${runId}/retry`, { maxCostUsd: '0.05' }))

  expect(await ended(owner, runId)).toMatchObject({ output: wholeAnswer, costUsd: '0.05' })
  expect(calls()).toEqual([2, 2, 1])
  const events = await owner.events(`/api/runs/${runId}/events`)
  expect(events.map(({ type }) => type)).not.toContain('RUN_ERROR')
})

it('says why a run cannot be steered', async () => {
  const { owner, top } = await givenTree(() => undefined)
  const done = await ended(owner, await startRun(owner, top))
  model.script()
  const [{ runId: turnId }] = await (await givenThread(owner)).say('Hello.')

  for (const id of [done.id, done.children[0].id, turnId]) {
    for (const verb of ['pause', 'resume', 'retry']) {
      expect(await owner.post(`/api/runs/${id}/${verb}`, {})).toMatchObject(
        problem(409, 'wrong_status'),
      )
    }
  }
})
