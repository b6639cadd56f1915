import type { StateMachineDefinition } from 'aws-local-stepfunctions'

type State = StateMachineDefinition['States'][string]

function carryTimeout(state: State): State {
  if (state.Type !== 'Task' || !state.TimeoutSecondsPath) return state
  return {
    ...state,
    Parameters: { ...(state.Parameters as object), 'TimeoutSeconds.$': state.TimeoutSecondsPath },
    TimeoutSecondsPath: '$.TimeoutSeconds',
  }
}

/**
 * Step Functions reads a task's time-out from the state's input. The engine looks for it in the
 * task's parameters, so it is copied there.
 */
export function carryTimeouts(definition: StateMachineDefinition): StateMachineDefinition {
  const states = Object.entries(definition.States).map(([name, state]) => [
    name,
    carryTimeout(state),
  ])
  return { ...definition, States: Object.fromEntries(states) }
}
