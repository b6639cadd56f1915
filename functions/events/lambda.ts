import { LambdaClient } from '@aws-sdk/client-lambda'
import { SESv2Client } from '@aws-sdk/client-sesv2'
import { sesMailer } from '../../lib/aws/index.ts'
import { connectDeps } from '../aws/connect-deps.ts'
import { readEnvironment } from '../aws/environment.ts'
import { lambdaExtractions } from '../aws/lambda-extractions.ts'
import { createExecutionEndedHandler } from './execution-ended.ts'
import { createStreamHandler } from './stream.ts'
import { createSweepHandler } from './sweep.ts'

const environment = readEnvironment(process.env)
const deps = await connectDeps(environment)
const mailer = sesMailer(new SESv2Client(), environment.RETINUE_MAIL_SENDER)
const extractions = lambdaExtractions(new LambdaClient(), environment.RETINUE_EXTRACT_FUNCTION)

export const stream = createStreamHandler({ ...deps, mailer })
export const sweep = createSweepHandler({ ...deps, extractions })
export const executionEnded = createExecutionEndedHandler(deps)
