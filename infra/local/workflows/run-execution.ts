import { randomUUID } from 'node:crypto'
import { setMaxListeners } from 'node:events'
import type { StateMachine } from 'aws-local-stepfunctions'
import type { Execution } from '../../../lib/aws/index.ts'
import { type Breakdown, watchQuotas } from './quotas.ts'
import type { TaskState } from './task-states.ts'

type Json = Parameters<StateMachine['run']>[0]

export type Engine = {
  machine: StateMachine
  tasks: TaskState[]
  invoke(payload: unknown): Promise<unknown>
  now(): number
  /** How to end each wait, by its task token. */
  waits: Map<string, () => void>
}

function breakdownOf(failure: unknown): Breakdown {
  // The engine wraps the error that the last state ended with.
  const error = failure instanceof Error ? (failure.cause ?? failure) : failure
  return error instanceof Error
    ? { status: 'FAILED', error: error.name, cause: error.stack }
    : { status: 'FAILED', cause: String(error) }
}

/** Runs one execution, with the tasks function in this process standing in for Lambda. */
export function runExecution({ machine, tasks, invoke, now, waits }: Engine, execution: Execution) {
  const context = { Task: { Token: randomUUID() } }
  const aborting = new AbortController()
  const quotas = watchQuotas(now, end)
  let breakdown: Breakdown | undefined
  let forgetWait = () => {}

  function end(cause?: Breakdown) {
    if (aborting.signal.aborted) return
    breakdown = cause
    aborting.abort()
    // The engine starts its first task before it hands over the means to stop it.
    queueMicrotask(() => running.abort())
  }

  async function call({ name, waitsForToken }: TaskState, payload: Json): Promise<Json> {
    quotas.recordAttempt(waitsForToken)
    quotas.weigh(name, payload)
    // The engine retries a failed task at once after an abort, without looking at it.
    aborting.signal.throwIfAborted()
    // Lambda passes JSON both ways, so nothing else may get through here.
    const result = JSON.parse(JSON.stringify((await invoke(payload)) ?? null))
    quotas.weigh(name, result)
    return result
  }

  async function callAndWait(task: TaskState, parameters: Json): Promise<Json> {
    const token = context.Task.Token
    context.Task.Token = randomUUID()
    // The engine does not tell us when a wait has timed out.
    forgetWait()
    forgetWait = () => waits.delete(token)

    // Listed before the call, since the task itself may wake it.
    const woken = new Promise<void>((resolve) => waits.set(token, resolve))
    await call(task, (parameters as { Payload: Json }).Payload)
    await woken
    return {}
  }

  /** A task that never settled would leave its time-out running, and the process with it. */
  const handlerFor = (task: TaskState) => (input: Json) =>
    new Promise<Json>((resolve, reject) => {
      const { signal } = aborting
      const onAbort = () => reject(signal.reason)
      signal.addEventListener('abort', onAbort)
      const working = task.waitsForToken ? callAndWait(task, input) : call(task, input)
      working.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort))
    })

  // Ten children start at once, each listening for an abort.
  setMaxListeners(0, aborting.signal)
  const handlers = tasks.map((task) => [task.name, handlerFor(task)])
  const running = machine.run(execution, {
    context,
    overrides: { taskResourceLocalHandlers: Object.fromEntries(handlers) },
    noThrowOnAbort: true,
  })

  async function readHistory() {
    for await (const event of running.eventLogs) quotas.recordEvent(event)
  }

  async function finish(): Promise<Breakdown | undefined> {
    const [result] = await Promise.allSettled([running.result, readHistory()])
    forgetWait()
    const hasFailed = result.status === 'rejected' && !aborting.signal.aborted
    return hasFailed ? breakdownOf(result.reason) : breakdown
  }

  return { ended: finish(), end }
}
