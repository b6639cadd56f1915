import { S3Client } from '@aws-sdk/client-s3'
import { SFNClient } from '@aws-sdk/client-sfn'
import { connectTables, s3Blobs, sfnWorkflows } from '../../lib/aws/index.ts'
import { systemClock } from '../../lib/kernel/index.ts'
import type { Deps } from '../deps.ts'
import { cloudwatchLog } from './cloudwatch-log.ts'
import { connectModels } from './connect-models.ts'
import type { Environment } from './environment.ts'

const onlyInApi = (ability: string) => () =>
  Promise.reject(new Error(`Only the API function can ${ability}.`))

/** The adapters of every function. The API's entry adds mail and the web app, which only it has. */
export async function connectDeps(environment: Environment): Promise<Deps> {
  return {
    ...connectTables(environment.RETINUE_TABLE),
    blobs: s3Blobs(new S3Client(), environment.RETINUE_BUCKET),
    workflows: sfnWorkflows(new SFNClient(), environment.RETINUE_STATE_MACHINE),
    models: await connectModels(environment.RETINUE_MODEL_KEYS),
    mailer: { send: onlyInApi('send mail') },
    webAssets: { read: onlyInApi('serve the web app') },
    clock: systemClock,
    log: cloudwatchLog,
    publicUrl: environment.RETINUE_PUBLIC_URL,
    operatorTokenHash: environment.RETINUE_OPERATOR_TOKEN_HASH,
  }
}
