import { LambdaClient } from '@aws-sdk/client-lambda'
import { connectDeps } from '../aws/connect-deps.ts'
import { readEnvironment } from '../aws/environment.ts'
import { lambdaExtractions } from '../aws/lambda-extractions.ts'
import { createExecutionEndedHandler } from './execution-ended.ts'
import { createStreamHandler } from './stream.ts'
import { createSweepHandler } from './sweep.ts'

const environment = readEnvironment(process.env)
const deps = await connectDeps(environment)
const extractions = lambdaExtractions(new LambdaClient(), environment.RETINUE_EXTRACT_FUNCTION)

export const stream = createStreamHandler(deps)
export const sweep = createSweepHandler({ ...deps, extractions })
export const executionEnded = createExecutionEndedHandler(deps)
