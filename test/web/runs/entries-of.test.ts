import { expect, it } from 'vitest'
import { entriesOf } from '../../../web/runs/timeline/entries-of.ts'

const whole = (text: string) => ({ text, wholeBytes: null })

const task = { type: 'task', input: whole('Go.') }
const model = (...callIds: string[]) => ({
  type: 'model',
  output: whole(callIds.length > 0 ? '' : 'Done.'),
  reasoning: whole(''),
  calls: callIds.map((callId) => ({ callId, name: 'tool', input: whole('{}') })),
  durationMs: 400,
})
const call = (callId: string, name: string) => ({
  type: 'call',
  callId,
  child: { name },
  input: whole(`For ${name}`),
})
const result = (callId: string, text: string, failed = false) => ({
  type: 'result',
  callId,
  output: whole(text),
  failed,
})

/** The steps end a second apart. */
const entriesFor = (...steps) =>
  entriesOf(steps.map((step, index) => ({ ...step, index, at: new Date(index * 1000).toJSON() })))

const textsIn = ({ texts }) => texts.map(({ label, text }) => `${label} = ${text}`)

it('joins each call to its result, in whatever order they end', () => {
  const calls = [call('a', 'Slow'), call('b', 'Quick'), call('c', 'Open')]

  const entries = entriesFor(
    task,
    model('a', 'b', 'c'),
    ...calls,
    result('b', 'B'),
    result('a', 'A', true),
  )

  expect(entries.slice(1)).toMatchObject([
    { title: 'Model made 3 calls', startMs: 600, endMs: 1000 },
    { title: 'Slow', startMs: 2000, endMs: 6000, status: 'failed' },
    { title: 'Quick', startMs: 3000, endMs: 5000, status: 'succeeded' },
    { title: 'Open', endMs: undefined, status: 'running' },
  ])
  expect(textsIn(entries[3])).toEqual(['Input = For Quick', 'Output = B'])
})

it("shows as a model's input only what is new to it", () => {
  const entries = entriesFor(task, model('a'), call('a', 'Clerk'), result('a', 'Filed'), model())

  expect(textsIn(entries[1])).toEqual(['Input: the task = Go.', 'Output: a call of tool = {}'])
  expect(textsIn(entries[3])).toEqual(['Input: the result of Clerk = Filed', 'Output = Done.'])
})

it('does not take a refused call for an earlier one with the same id', () => {
  const first = [model('0'), call('0', 'Clerk'), result('0', 'Filed')]

  const entries = entriesFor(task, ...first, model('0'), result('0', 'Only once.', true))

  expect(entries[2]).toMatchObject({ title: 'Clerk', status: 'succeeded' })
  expect(entries[4]).toMatchObject({ title: 'A call was refused', status: 'failed' })
})

it('gives a tool call its arguments, decision and price, apart from the wait for its approval', () => {
  const asked = model('a', 'b')
  const calls = asked.calls.map((each) => ({ ...each, title: 'Refund' }))
  const fault = { code: 'rejected', reason: 'Too much.' }

  const entries = entriesFor(
    task,
    { ...asked, calls },
    call('a', 'Request'),
    { ...result('a', 'Approved.'), state: 'running' },
    { type: 'tool', callId: 'a', title: 'Refund', reason: 'A rule asks.' },
    { ...result('a', 'Paid'), state: 'done', costUsd: '0.02' },
    call('b', 'Request'),
    { ...result('b', 'Words for the model', true), state: 'denied', fault },
  )

  expect(entries.slice(2)).toMatchObject([
    { title: 'Approval: Refund', startMs: 2000, endMs: 3000, tool: { decision: 'Approved' } },
    {
      title: 'Refund',
      startMs: 4000,
      endMs: 5000,
      costUsd: '0.02',
      tool: { decision: 'Approved' },
    },
    { status: 'failed', tool: { decision: 'Rejected', reason: '“Too much.”' } },
  ])
  expect(textsIn(entries[3])).toEqual(['Arguments = {}', 'Result = Paid'])
})

it("shows a retried call's last result", () => {
  const failed = [call('a', 'Clerk'), result('a', 'Broke', true)]

  const [, retried] = entriesFor(task, ...failed, { type: 'retry' }, result('a', 'Filed'))

  expect(retried.status).toBe('succeeded')
  expect(textsIn(retried)).toEqual(['Input = For Clerk', 'Output = Filed'])
})
