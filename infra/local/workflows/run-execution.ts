import { randomUUID } from 'node:crypto'
import type { StateMachine } from 'aws-local-stepfunctions'
import type { Execution } from '../../../lib/aws/index.ts'
import type { TaskState } from './task-states.ts'

type Json = Parameters<StateMachine['run']>[0]

export type Engine = {
  machine: StateMachine
  tasks: TaskState[]
  invoke(payload: unknown): Promise<unknown>
  /** How to end each wait, by its task token. */
  waits: Map<string, () => void>
}

/** Runs one execution, with the tasks function in this process standing in for Lambda. */
export function runExecution({ machine, tasks, invoke, waits }: Engine, execution: Execution) {
  const context = { Task: { Token: randomUUID() } }
  const aborting = new AbortController()
  let forgetWait = () => {}

  async function call(payload: Json): Promise<Json> {
    // The engine retries a failed task at once after an abort, without looking at it.
    aborting.signal.throwIfAborted()
    // Lambda passes JSON both ways, so nothing else may get through here.
    return JSON.parse(JSON.stringify((await invoke(payload)) ?? null))
  }

  async function callAndWait(parameters: Json): Promise<Json> {
    const token = context.Task.Token
    context.Task.Token = randomUUID()
    // The engine does not tell us when a wait has timed out.
    forgetWait()
    forgetWait = () => waits.delete(token)

    // Listed before the call, since the task itself may wake it.
    const woken = new Promise<void>((resolve) => waits.set(token, resolve))
    await call((parameters as { Payload: Json }).Payload)
    await woken
    return {}
  }

  /** A task that never settled would leave its time-out running, and the process with it. */
  const abortable = (task: typeof call) => (input: Json) =>
    new Promise<Json>((resolve, reject) => {
      const { signal } = aborting
      const onAbort = () => reject(signal.reason)
      signal.addEventListener('abort', onAbort)
      task(input)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', onAbort))
    })

  const taskResourceLocalHandlers = Object.fromEntries(
    tasks.map(({ name, waitsForToken }) => [name, abortable(waitsForToken ? callAndWait : call)]),
  )
  const running = machine.run(execution, {
    context,
    overrides: { taskResourceLocalHandlers },
    noThrowOnAbort: true,
  })

  async function finish() {
    // The engine keeps every event until it is read.
    for await (const _event of running.eventLogs);
  }

  return {
    ended: Promise.all([running.result, finish()]).finally(() => forgetWait()),
    abort() {
      running.abort()
      aborting.abort()
    },
  }
}
