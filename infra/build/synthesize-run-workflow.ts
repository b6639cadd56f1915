import { Aws, Stack } from 'aws-cdk-lib'
import { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda'
import { StateGraph } from 'aws-cdk-lib/aws-stepfunctions'
import { defineRunWorkflow } from '../../workflows/index.ts'

const account = '000000000000'
const region = 'us-east-1'

/** The run workflow in the States Language, with a made-up function where AWS has the real one. */
export function synthesizeRunWorkflow(): object {
  const stack = new Stack(undefined, 'Local', { env: { account, region } })
  const arn = `arn:aws:lambda:${region}:${account}:function:tasks`
  const chain = defineRunWorkflow(stack, LambdaFunction.fromFunctionArn(stack, 'Tasks', arn))
  const graph = new StateGraph(chain.startState, 'the run workflow')
  // CloudFormation would fill in the partition.
  const text = JSON.stringify(graph.toGraphJson()).replaceAll(Aws.PARTITION, 'aws')
  return stack.resolve(JSON.parse(text))
}
