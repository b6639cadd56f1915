import { SendTaskSuccessCommand, type SFNClient, StartExecutionCommand } from '@aws-sdk/client-sfn'
import { executionName, type Workflows } from './workflows.ts'

const ignoring =
  (...names: string[]) =>
  (error: unknown) => {
    if (!(error instanceof Error && names.includes(error.name))) throw error
  }

export function sfnWorkflows(client: SFNClient, stateMachineArn: string): Workflows {
  return {
    async start({ tenantId, runId, generation }) {
      const execution = { tenantId, runId, generation }
      const command = new StartExecutionCommand({
        stateMachineArn,
        name: executionName(execution),
        input: JSON.stringify(execution),
      })
      await client.send(command).catch(ignoring('ExecutionAlreadyExists'))
    },

    async wake(taskToken) {
      await client
        .send(new SendTaskSuccessCommand({ taskToken, output: '{}' }))
        .catch(ignoring('TaskTimedOut', 'TaskDoesNotExist', 'InvalidToken'))
    },
  }
}
