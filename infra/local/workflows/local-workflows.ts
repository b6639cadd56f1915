// The engine needs this, and Node 20 lacks it.
import 'core-js/actual/promise/with-resolvers.js'
import { StateMachine, type StateMachineDefinition } from 'aws-local-stepfunctions'
import { LRUCache } from 'lru-cache'
import { executionName, type Workflows } from '../../../lib/aws/index.ts'
import type { Log } from '../../../lib/kernel/index.ts'
import { carryTimeouts } from './carry-timeouts.ts'
import { type Engine, runExecution } from './run-execution.ts'
import { taskStates } from './task-states.ts'

/** Should a forgotten name be started again, its first Advance finds the run over and exits. */
const namesRemembered = 100_000

type Options = { definition: StateMachineDefinition; invoke: Engine['invoke']; log: Log }

/**
 * Step Functions in this process. Executions end with it, and need not resume: all of a run's
 * state is in the table, and the next start gives it a new generation.
 */
export function localWorkflows({ definition, invoke, log }: Options): Workflows & { stop(): void } {
  const engine: Engine = {
    // Validating takes a third of a second, and a test has done it.
    machine: new StateMachine(carryTimeouts(definition), {
      validationOptions: { noValidate: true },
    }),
    tasks: taskStates(definition),
    invoke,
    waits: new Map(),
  }
  const running = new Map<string, { abort(): void }>()
  const ended = new LRUCache<string, true>({ max: namesRemembered })
  let stopped = false

  return {
    async start({ tenantId, runId, generation }) {
      const input = { tenantId, runId, generation }
      const name = executionName(input)
      if (stopped || running.has(name) || ended.has(name)) return

      const execution = runExecution(engine, input)
      running.set(name, execution)
      execution.ended
        .catch((error) => log.error('An execution failed.', error, input))
        .finally(() => {
          running.delete(name)
          ended.set(name, true)
        })
    },

    async wake(taskToken) {
      engine.waits.get(taskToken)?.()
    },

    stop() {
      stopped = true
      for (const execution of running.values()) execution.abort()
    },
  }
}
