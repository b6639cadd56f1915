import { Duration } from 'aws-cdk-lib'
import { Errors, JitterType, type TaskStateBase } from 'aws-cdk-lib/aws-stepfunctions'

const lambdaServiceErrors = [
  'Lambda.ServiceException',
  'Lambda.AWSLambdaException',
  'Lambda.SdkClientException',
  'Lambda.ClientExecutionTimeoutException',
  // CDK's own retrier leaves throttling out, and new accounts have little concurrency.
  'Lambda.TooManyRequestsException',
]

/** Every task is safe to repeat. A throttled one is worth more patience than one that failed. */
export function withRetries(task: TaskStateBase): TaskStateBase {
  const backoff = { backoffRate: 2, maxDelay: Duration.minutes(1), jitterStrategy: JitterType.FULL }
  return task
    .addRetry({
      ...backoff,
      errors: lambdaServiceErrors,
      interval: Duration.seconds(2),
      maxAttempts: 10,
    })
    .addRetry({
      ...backoff,
      // Thrown errors, crashes and Lambda's time-outs, but not the state's own time-out.
      errors: [Errors.TASKS_FAILED],
      interval: Duration.seconds(1),
      maxAttempts: 3,
    })
}
