import { connectDeps } from '../aws/connect-deps.ts'
import { readEnvironment } from '../aws/environment.ts'
import { createExecutionEndedHandler } from './execution-ended.ts'
import { createStreamHandler } from './stream.ts'
import { createSweepHandler } from './sweep.ts'

const deps = await connectDeps(readEnvironment(process.env))

export const stream = createStreamHandler(deps)
export const sweep = createSweepHandler(deps)
export const executionEnded = createExecutionEndedHandler(deps)
