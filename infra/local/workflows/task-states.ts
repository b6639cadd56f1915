import type { StateMachineDefinition } from 'aws-local-stepfunctions'

type Graph = Pick<StateMachineDefinition, 'States'>

export type TaskState = { name: string; waitsForToken: boolean }

/** Every Task in the definition, however deep. One without an override would call real Lambda. */
export function taskStates(graph: Graph): TaskState[] {
  return Object.entries(graph.States).flatMap(([name, state]) => {
    switch (state.Type) {
      case 'Task':
        return [{ name, waitsForToken: state.Resource.endsWith('.waitForTaskToken') }]
      case 'Map':
        return [state.ItemProcessor, state.Iterator].flatMap((of) => (of ? taskStates(of) : []))
      case 'Parallel':
        return state.Branches.flatMap(taskStates)
      default:
        return []
    }
  })
}
