import { beforeEach, expect, it, onTestFinished, vi } from 'vitest'
import { quotas } from '../../infra/local/workflows/quotas.ts'
import { givenClock } from '../support/clock.ts'
import { givenHostProcess } from '../support/host-process.ts'
import {
  ended,
  eventually,
  givenAgent,
  givenGate,
  later,
  ok,
  runToEnd,
} from '../support/journeys.ts'
import {
  decide,
  leadCalls,
  nextRequest,
  requestsFrom,
  startRun,
  taskFor,
  waitingFor,
} from '../support/runs.ts'
import { givenStack } from '../support/stack.ts'

const clock = givenClock(Date.now(), { haste: 10 })
let intercept = (_task, deliver) => deliver()
const { model, givenTenant, abortExecution, logs } = await givenStack({
  clock,
  interceptTask: (task, deliver) => intercept(task, deliver),
})

beforeEach(() => {
  intercept = (_task, deliver) => deliver()
  const quiet = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => quiet.mockRestore())
})

async function givenLead(work?) {
  const { id: tenantId, owner } = await givenTenant()
  const writer = await givenAgent(owner, 'Writer')
  const lead = await givenAgent(owner, 'Lead', { delegates: [later(writer)] })
  model.script(leadCalls([taskFor(writer)], work))
  return { tenantId, owner, lead, from: requestsFrom(model) }
}

const never = () => new Promise(() => {})

it('fails the run of an execution that breaks a quota, and can retry it', async () => {
  const { owner, lead, from } = await givenLead()
  intercept = async (_task, deliver) => {
    const answer = await deliver()
    return answer.children?.length
      ? { ...answer, ballast: 'x'.repeat(quotas.payloadBytes) }
      : answer
  }

  const { id, error, children } = await runToEnd(owner, lead)

  expect(error.code).toBe('execution_failed')
  expect(JSON.stringify(logs.at(-1))).toContain('States.DataLimitExceeded')
  expect((await ended(owner, children[0].id)).status).toBe('cancelled')

  intercept = (_task, deliver) => deliver()
  await ok(owner.post(`/api/runs/${id}/retry`, {}))
  expect((await ended(owner, id)).output).toBe('Writer did it.')
  expect(from('Lead')).toHaveLength(2)
})

it("tells the parent when a child's execution is aborted in the middle of a call", async () => {
  const { tenantId, owner, lead, from } = await givenLead(never)
  const runId = await startRun(owner, lead)
  await eventually(() => expect(from('Writer')).toHaveLength(1))
  const { children } = await waitingFor(owner, runId, 'children')

  abortExecution({ tenantId, runId: children[0].id, generation: 1 })

  expect((await ended(owner, runId)).output).toMatch(/^execution_aborted: /)
  await eventually(async () => {
    expect((await ok(owner.get('/api/budgets/tenant'))).heldUsd).toBe('0')
  })
})

it('starts the children of a task whose answer was lost, with no help from the sweeper', async () => {
  const { owner, lead } = await givenLead()
  intercept = (_task, deliver) => deliver().then(deliver)

  expect((await runToEnd(owner, lead)).output).toBe('Writer did it.')
})

it('fails the run of an execution that outlives its year', async () => {
  const { owner } = await givenTenant()
  const lead = await givenAgent(owner, 'Lead', { asks: {} })
  model.script(leadCalls([{ name: 'ask_for_approval', input: { title: 'Plan', work: 'Plan' } }]))
  const runId = await startRun(owner, lead)
  const request = await nextRequest(owner)
  await waitingFor(owner, request.id, 'person')
  await waitingFor(owner, runId, 'person')

  clock.skip(quotas.durationMs + 1)
  await ok(owner.post(`/api/runs/${runId}/pause`))

  expect((await ended(owner, runId)).error.code).toBe('execution_timed_out')
  expect((await decide(owner, request, { action: 'approve' })).status).toBe(409)
})

it('fails nothing at Ctrl-C: the next start goes on', async () => {
  const { model, start } = await givenHostProcess()
  const before = await start()
  const { owner } = await before.givenTenant()
  const writer = await givenAgent(owner, 'Writer')
  const lead = await givenAgent(owner, 'Lead', { delegates: [later(writer)] })
  const [working, restarted] = [givenGate(), givenGate()]
  model.script(
    leadCalls([taskFor(writer)], () => {
      working.open()
      return restarted.opened.then(() => ({ text: 'The draft.' }))
    }),
  )
  const runId = await startRun(owner, lead)
  await working.opened

  await before.kill('SIGINT')
  restarted.open()

  expect((await ended((await start()).client(owner.apiKey), runId)).output).toBe('The draft.')
}, 120_000)
