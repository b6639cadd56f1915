import { afterEach, expect, it, onTestFinished, vi } from 'vitest'
import { readRunWorkflow } from '../../../../infra/local/built-files.ts'
import { localWorkflows } from '../../../../infra/local/workflows/local-workflows.ts'
import { quotas } from '../../../../infra/local/workflows/quotas.ts'
import { longestParkMs } from '../../../../lib/runs/progress.ts'

const definition = await readRunWorkflow()
const execution = { tenantId: 'ten_a', runId: 'run_a', generation: 1 }
const park = { next: 'park', children: [], signalCount: 0, timeoutSeconds: longestParkMs / 1000 }
const minuteMs = 60_000

afterEach(() => vi.useRealTimers())

/** Each Advance gives the next of the answers, or throws it, and then `exit`. */
function givenWorkflows(answers, onPark = (_task) => {}) {
  vi.useFakeTimers()
  const tasks = []
  const errors = []
  const workflows = localWorkflows({
    definition,
    now: () => Date.now(),
    onBadEnding: ({ detail }) => errors.push(detail),
    async invoke(task) {
      tasks.push(task)
      if (task.task === 'park') return onPark(task)
      if (task.task === 'start') return
      const answer = answers.shift() ?? { next: 'exit' }
      if (answer instanceof Error) throw answer
      return answer
    },
  })
  onTestFinished(workflows.stop)

  async function tasksAfter(durationMs = 0) {
    await vi.advanceTimersByTimeAsync(durationMs)
    return tasks.map(({ task }) => task).join(' ')
  }
  return { ...workflows, tasks, errors, tasksAfter }
}

it('advances until it is told to exit', async () => {
  const workflows = givenWorkflows([{ next: 'advance' }, { next: 'advance' }])
  await workflows.start(execution)

  await workflows.tasksAfter(longestParkMs)
  expect(workflows.tasks).toEqual(Array(3).fill({ task: 'advance', execution }))
})

it('waits before it asks again for a lease that another holds', async () => {
  const workflows = givenWorkflows([{ next: 'retry' }])
  await workflows.start(execution)

  expect(await workflows.tasksAfter(500)).toBe('advance')
  expect(await workflows.tasksAfter(10_000)).toBe('advance advance')
})

const childrenOf = (length: number) =>
  Array.from({ length }, (_, n) => ({ ...execution, runId: `run_${n}` }))

it('starts every child, parks, and advances when it is woken', async () => {
  const children = childrenOf(30)
  const { promise: parking, resolve: onPark } = Promise.withResolvers()
  const workflows = givenWorkflows([{ ...park, children, signalCount: 4 }], onPark)

  await workflows.start(execution)
  const parked = await parking

  const started = workflows.tasks.slice(1, workflows.tasks.indexOf(parked))
  expect(new Set(started)).toEqual(
    new Set(children.map((child) => ({ task: 'start', execution: child }))),
  )
  expect(parked).toEqual({ task: 'park', execution, signalCount: 4, taskToken: expect.any(String) })
  expect(await workflows.tasksAfter(minuteMs)).toMatch(/park$/)

  await workflows.wake(parked.taskToken)
  expect(await workflows.tasksAfter()).toMatch(/park advance$/)
})

it('can be woken by the park task itself', async () => {
  const workflows = givenWorkflows([park], ({ taskToken }) => workflows.wake(taskToken))
  await workflows.start(execution)

  expect(await workflows.tasksAfter()).toBe('advance park advance')
})

it('advances when a park times out, and ignores that token from then on', async () => {
  const workflows = givenWorkflows([park, park])
  await workflows.start(execution)

  expect(await workflows.tasksAfter(longestParkMs - 1)).toBe('advance park')
  expect(await workflows.tasksAfter(1)).toBe('advance park advance park')

  await workflows.wake(workflows.tasks[1].taskToken)
  await workflows.wake('never issued')
  expect(await workflows.tasksAfter()).toBe('advance park advance park')
})

it('starts a name once, while it runs and after it has ended', async () => {
  const workflows = givenWorkflows([])
  await Promise.all([workflows.start(execution), workflows.start(execution)])
  await workflows.tasksAfter()
  await workflows.start(execution)
  await workflows.start({ ...execution, generation: 2 })

  await workflows.tasksAfter()
  expect(workflows.tasks.map((task) => task.execution.generation)).toEqual([1, 2])
})

it('repeats a task that fails', async () => {
  const workflows = givenWorkflows([new Error('once')])
  await workflows.start(execution)

  expect(await workflows.tasksAfter(minuteMs)).toBe('advance advance')
  expect(workflows.errors).toEqual([])
})

it('fails the execution, and says why, when a task keeps failing', async () => {
  const workflows = givenWorkflows(Array(20).fill(new Error('always')))
  await workflows.start(execution)

  expect(await workflows.tasksAfter(longestParkMs)).toBe('advance advance advance advance')
  expect(workflows.errors).toEqual([
    {
      name: 'run_a-1',
      input: JSON.stringify(execution),
      status: 'FAILED',
      error: 'Error',
      cause: expect.stringContaining('always'),
    },
  ])
})

it('leaves no timer behind and starts nothing more once it is stopped', async () => {
  const workflows = givenWorkflows([park, { next: 'retry' }, new Promise(() => {})])
  for (const runId of ['parked', 'waiting', 'working']) {
    await workflows.start({ ...execution, runId })
  }
  const before = await workflows.tasksAfter()
  expect(vi.getTimerCount()).toBe(3)

  workflows.stop()
  await workflows.start(execution)

  expect(await workflows.tasksAfter()).toBe(before)
  expect(vi.getTimerCount()).toBe(0)
  expect(workflows.errors).toEqual([])
})

/** An answer of Advance whose JSON is this many bytes, of two to a letter. */
function answerOf(sizeBytes: number) {
  const spare = sizeBytes - JSON.stringify({ next: 'advance', padding: '' }).length
  return { next: 'advance', padding: 'é'.repeat(Math.floor(spare / 2)) + 'e'.repeat(spare % 2) }
}

it('carries 256 KiB between states, and fails at one byte more without a retry', async () => {
  const workflows = givenWorkflows([answerOf(262_144), answerOf(262_145)])

  await workflows.start(execution)

  expect(await workflows.tasksAfter(longestParkMs)).toBe('advance advance')
  expect(workflows.errors).toMatchObject([{ status: 'FAILED', error: 'States.DataLimitExceeded' }])
})

it("weighs a task's payload too, which can be more than its state's input", async () => {
  const workflows = givenWorkflows([])
  const runId = 'r'.repeat(quotas.payloadBytes - JSON.stringify({ ...execution, runId: '' }).length)

  await workflows.start({ ...execution, runId })

  expect(await workflows.tasksAfter(longestParkMs)).toBe('')
  expect(workflows.errors).toMatchObject([{ error: 'States.DataLimitExceeded' }])
})

it.each([
  [{ status: 'FAILED', error: 'States.Runtime' }, 1],
  [undefined, 0],
])('counts 25,000 history events as AWS does, and ends with %o', async (ending, extra) => {
  // Advance has 5 events, a choice 2, a map 4 and 7 for each child, and Park 6.
  const round = { ...park, children: childrenOf(3) }
  const roundEvents = 5 + 2 + (4 + 3 * 7) + 6
  const waitEvents = 5 + 2 + 2
  // The start, the last Advance and choice, the Succeed state, and the end.
  const otherEvents = 1 + 5 + 2 + 2 + 1
  const [rounds, waits] = extra ? [651, 28] : [646, 49]
  expect(rounds * roundEvents + waits * waitEvents + otherEvents).toBe(25_000 + extra)
  const answers = [...Array(rounds).fill(round), ...Array(waits).fill({ next: 'retry' })]
  const workflows = givenWorkflows(answers, ({ taskToken }) => workflows.wake(taskToken))

  await workflows.start(execution)
  await workflows.tasksAfter(longestParkMs)

  expect(answers).toEqual([])
  expect(workflows.errors).toMatchObject(ending ? [ending] : [])
})

it('times an execution out after a year', async () => {
  const workflows = givenWorkflows(Array(60).fill(park))

  await workflows.start(execution)
  await workflows.tasksAfter(52 * longestParkMs)
  expect(workflows.errors).toEqual([])
  await workflows.tasksAfter(longestParkMs)

  expect(workflows.errors).toMatchObject([{ status: 'TIMED_OUT' }])
})

it('aborts one execution, and says so', async () => {
  const workflows = givenWorkflows([park])
  await workflows.start(execution)
  await workflows.tasksAfter()

  workflows.abort(execution)

  expect(await workflows.tasksAfter(longestParkMs)).toBe('advance park')
  expect(workflows.errors).toMatchObject([{ status: 'ABORTED', name: 'run_a-1' }])
})
