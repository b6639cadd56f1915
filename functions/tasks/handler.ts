import { advance, park } from '../../lib/runs/index.ts'
import type { Deps } from '../deps.ts'
import { Task } from './schema.ts'

/** The state machine's tasks. Each may be delivered twice. */
export const createTaskHandler =
  (deps: Deps) =>
  async (event: unknown, { deadlineMs }: { deadlineMs: number }): Promise<object> => {
    const task = Task.parse(event)
    switch (task.task) {
      case 'advance':
        return advance(deps, task.execution, deadlineMs)
      case 'start':
        await deps.workflows.start(task.execution)
        return {}
      case 'park':
        await park(deps, task.execution, task)
        return {}
    }
  }
