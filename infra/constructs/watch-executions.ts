import { Rule } from 'aws-cdk-lib/aws-events'
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets'
import type { IFunction } from 'aws-cdk-lib/aws-lambda'
import type { Construct } from 'constructs'
import { badEndings } from '../../functions/events/execution-ended.ts'

type Props = { stateMachineArn: string; watcher: IFunction }

/**
 * Tells a function of each execution that fails, times out or is stopped. EventBridge retries the
 * delivery for a day, and Lambda the function twice. There is no dead-letter queue, as the run of
 * a lost event stays due, and the sweeper gives it a new execution.
 */
export function watchExecutions(scope: Construct, { stateMachineArn, watcher }: Props) {
  new Rule(scope, 'BadEndings', {
    description: 'Ends the runs of executions that did not end well',
    eventPattern: {
      source: ['aws.states'],
      detailType: ['Step Functions Execution Status Change'],
      detail: { stateMachineArn: [stateMachineArn], status: badEndings },
    },
    targets: [new LambdaFunction(watcher)],
  })
}
