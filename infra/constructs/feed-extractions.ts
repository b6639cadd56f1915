import { Duration } from 'aws-cdk-lib'
import { PolicyStatement } from 'aws-cdk-lib/aws-iam'
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda'
import type { Environment } from '../../functions/aws/environment.ts'

type Props = { extractor: LambdaFunction; starters: LambdaFunction[] }

/** Lets functions queue jobs for the extractor. Lambda retries none, as the sweep counts attempts. */
export function feedExtractions({ extractor, starters }: Props) {
  extractor.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: Duration.minutes(5) })
  for (const starter of starters) {
    starter.addEnvironment(
      'RETINUE_EXTRACT_FUNCTION' satisfies keyof Environment,
      extractor.functionName,
    )
    starter.addToRolePolicy(
      new PolicyStatement({
        actions: ['lambda:InvokeFunction'],
        resources: [extractor.functionArn],
      }),
    )
  }
}
