import { afterEach, expect, it, onTestFinished, vi } from 'vitest'
import { readRunWorkflow } from '../../../../infra/local/built-files.ts'
import { localWorkflows } from '../../../../infra/local/workflows/local-workflows.ts'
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
    log: { error: (message) => errors.push(message) },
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

it('starts every child, parks, and advances when it is woken', async () => {
  const children = Array.from({ length: 30 }, (_, n) => ({ ...execution, runId: `run_${n}` }))
  const workflows = givenWorkflows([{ ...park, children, signalCount: 4 }])
  await workflows.start(execution)
  await workflows.tasksAfter(minuteMs)

  const parked = workflows.tasks.at(-1)
  expect(workflows.tasks.slice(1, -1)).toEqual(
    children.map((child) => ({ task: 'start', execution: child })),
  )
  expect(parked).toEqual({ task: 'park', execution, signalCount: 4, taskToken: expect.any(String) })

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

it('ends the execution, and logs it, when a task keeps failing', async () => {
  const workflows = givenWorkflows(Array(20).fill(new Error('always')))
  await workflows.start(execution)

  expect(await workflows.tasksAfter(longestParkMs)).toBe('advance advance advance advance')
  expect(workflows.errors).toEqual(['An execution failed.'])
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
