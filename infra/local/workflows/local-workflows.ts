// The engine needs this, and Node 20 lacks it.
import 'core-js/actual/promise/with-resolvers.js'
import { StateMachine, type StateMachineDefinition } from 'aws-local-stepfunctions'
import { LRUCache } from 'lru-cache'
import type { StatusChange } from '../../../functions/events/execution-ended.ts'
import { type Execution, executionName } from '../../../lib/aws/index.ts'
import { carryTimeouts } from './carry-timeouts.ts'
import { type Engine, runExecution } from './run-execution.ts'
import { taskStates } from './task-states.ts'

/** Should a forgotten name be started again, its first Advance finds the run over and exits. */
const namesRemembered = 100_000

type Options = Pick<Engine, 'invoke' | 'now'> & {
  definition: StateMachineDefinition
  /** Hears what EventBridge would tell of an execution that fails, times out or is aborted. */
  onBadEnding(event: StatusChange): void
}

/**
 * Step Functions in this process. Executions end with it, and need not resume: all of a run's
 * state is in the table, and the next start gives it a new generation.
 */
export function localWorkflows({ definition, invoke, now, onBadEnding }: Options) {
  const engine: Engine = {
    // Validating takes a third of a second, and a test has done it.
    machine: new StateMachine(carryTimeouts(definition), {
      validationOptions: { noValidate: true },
    }),
    tasks: taskStates(definition),
    invoke,
    now,
    waits: new Map(),
  }
  const running = new Map<string, ReturnType<typeof runExecution>>()
  const ended = new LRUCache<string, true>({ max: namesRemembered })
  let stopped = false

  return {
    async start({ tenantId, runId, generation }: Execution) {
      const input = { tenantId, runId, generation }
      const name = executionName(input)
      if (stopped || running.has(name) || ended.has(name)) return

      const execution = runExecution(engine, input)
      running.set(name, execution)
      execution.ended.then((breakdown) => {
        running.delete(name)
        ended.set(name, true)
        if (breakdown) onBadEnding({ detail: { ...breakdown, name, input: JSON.stringify(input) } })
      })
    },

    async wake(taskToken: string) {
      engine.waits.get(taskToken)?.()
    },

    /** What StopExecution does. A task that is under way goes on. */
    abort(execution: Execution) {
      running.get(executionName(execution))?.end({ status: 'ABORTED' })
    },

    /** Nobody is told, so the runs go on at the next start. */
    stop() {
      stopped = true
      for (const execution of running.values()) execution.end()
    },
  }
}
