import { expect, it } from 'vitest'
import { limits, sha256 } from '../../lib/kernel/index.ts'
import { givenClock } from '../support/clock.ts'
import { agentNode, givenFlow, inTurn } from '../support/flows.ts'
import {
  ended,
  givenAgent,
  givenGate,
  later,
  ok,
  resultsIn,
  runToEnd,
} from '../support/journeys.ts'
import { leadCalls, startRun, taskFor, waitingFor } from '../support/runs.ts'
import { givenStack } from '../support/stack.ts'
import { meterTable } from './meter-table.ts'

// The host fails any execution that breaks a quota of Step Functions, and with it the run.

const dayMs = 24 * 60 * 60 * 1000
const slowMs = 900_000
const clock = givenClock(Date.parse('2027-03-01T00:00:00Z'))
const generations = new Map<string, number>()
const { deps, model, givenTenant, sweep } = await givenStack({
  clock,
  offering: (entry) => [
    { ...entry, contextTokens: 100_000, maxOutputTokens: 8000 },
    { ...entry, id: 'vast', contextTokens: 8_000_000, maxOutputTokens: 2_000_000 },
  ],
  interceptTask({ execution }, deliver) {
    generations.set(execution.runId, execution.generation)
    return deliver()
  },
})

it(
  'brings a 5 MB result whole to its parent and on to the caller',
  async () => {
    const { owner } = await givenTenant()
    const book = Array.from({ length: 2 ** 19 }, (_, n) => `é${String(n).padStart(8)}`).join('')
    expect(Buffer.byteLength(book)).toBe(5 * 2 ** 20)
    const writer = await givenAgent(owner, 'Writer', { model: 'vast' })
    const delegates = [later(writer)]
    const lead = await givenAgent(owner, 'Lead', { model: 'vast', delegates })
    const narrowLead = await givenAgent(owner, 'Lead', { delegates })
    const flow = await givenFlow(owner, inTurn(agentNode('write', writer)))
    const script = leadCalls([taskFor(writer)], () => ({ text: book }))
    model.script((request) => {
      const { text, ...reply } = script(request)
      return { ...reply, chunks: text?.match(/.{1,100000}/gs) }
    })

    for (const parent of [lead, flow]) {
      expect(sha256((await runToEnd(owner, parent)).output)).toBe(sha256(book))
    }
    await runToEnd(owner, narrowLead)
    const [{ text: seen }] = resultsIn(model.requests.at(-1))
    expect(seen.slice(-100)).toMatch(/Cut short: this is only the first \d+ of 5242880 bytes/)
    model.requests.length = 0
  },
  slowMs,
)

it(
  'runs 200 children of one reply, a few at a time, at a steady cost for each',
  async () => {
    const { owner } = await givenTenant()
    const writer = await givenAgent(owner, 'Writer')
    const lead = await givenAgent(owner, 'Lead', { delegates: [later(writer)] })
    const tasks = Array.from({ length: 200 }, (_, part) => `Part ${part}`)
    const [crowded, done] = [givenGate(), givenGate()]
    const meter = meterTable(deps)
    const atWork = { now: 0, most: 0 }
    const script = leadCalls(
      tasks.map((task) => taskFor(writer, task)),
      async ({ lastText }) => {
        meter.mark()
        atWork.most = Math.max(atWork.most, ++atWork.now)
        // The first are held back, so that any child beyond the bound would be seen beside them.
        if (atWork.now === limits.childrenAtOnce) setTimeout(crowded.open, 300)
        await crowded.opened
        atWork.now--
        return { text: lastText }
      },
    )
    model.script((request) => {
      if (resultsIn(request).length > 0) done.open()
      return script(request)
    })

    const runId = await startRun(owner, lead)
    await done.opened

    const { output, children } = await ended(owner, runId)
    expect([output, children.length]).toEqual([tasks.join(' | '), 200])
    expect(atWork.most).toBe(limits.childrenAtOnce)
    meter.expectSteady('A child')
  },
  slowMs,
)

it(
  'plays a long flow at a steady cost for each node',
  async () => {
    const { owner } = await givenTenant()
    const writer = await givenAgent(owner, 'Writer')
    const nodes = Array.from({ length: 30 }, (_, n) => agentNode(`node${n}`, writer))
    const flow = await givenFlow(owner, inTurn(...nodes))
    const done = givenGate()
    const meter = meterTable(deps)
    model.script(() => {
      if (meter.mark() === nodes.length) done.open()
      return { text: 'Done.' }
    })

    const runId = await startRun(owner, flow)
    await done.opened

    expect((await ended(owner, runId)).status).toBe('succeeded')
    meter.expectSteady('A node')
  },
  slowMs,
)

it(
  'opens more waits at once than one park starts, and rests in its first execution',
  async () => {
    const { owner } = await givenTenant()
    const nodes = Array.from({ length: 45 }, (_, n) => ({
      id: `w${n}`,
      type: 'wait',
      signal: 'go',
    }))
    const runId = await startRun(owner, await givenFlow(owner, { nodes }))
    const { children } = await waitingFor(owner, runId, 'children')
    for (const { id } of children) await waitingFor(owner, id, 'signal')

    expect([children.length, generations.get(runId)]).toEqual([45, 1])
    await ok(owner.post(`/api/runs/${runId}/signals/go`, {}))
    expect((await ended(owner, runId)).status).toBe('succeeded')
  },
  slowMs,
)

it('waits 30 days at no cost, and then goes on', async () => {
  const { owner } = await givenTenant()
  const writer = await givenAgent(owner, 'Writer')
  const rest = { id: 'rest', type: 'wait', minutes: 30 * 24 * 60 }
  const flow = await givenFlow(owner, inTurn(rest, agentNode('write', writer)))
  model.script(() => ({ text: 'Rested.' }))
  const runId = await startRun(owner, flow)
  const { children } = await waitingFor(owner, runId, 'children')
  await waitingFor(owner, children[0].id, 'time')
  const callsBefore = model.requests.length

  for (let day = 1; day < 30; day++) {
    clock.skip(dayMs)
    await sweep()
  }

  await waitingFor(owner, children[0].id, 'time')
  expect(await waitingFor(owner, runId, 'children')).toMatchObject({ costUsd: '0' })
  expect(model.requests).toHaveLength(callsBefore)
  clock.skip(dayMs + 60_000)
  await sweep()
  expect((await ended(owner, runId)).output).toBe('Rested.')
})
