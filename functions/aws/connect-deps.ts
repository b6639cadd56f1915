import { S3Client } from '@aws-sdk/client-s3'
import { SFNClient } from '@aws-sdk/client-sfn'
import { connectTables, s3Blobs, sfnWorkflows } from '../../lib/aws/index.ts'
import { systemClock } from '../../lib/kernel/index.ts'
import type { Deps } from '../deps.ts'
import { cloudwatchLog } from './cloudwatch-log.ts'
import { connectModels } from './connect-models.ts'
import type { Environment } from './environment.ts'

const unableTo = (ability: string) => () =>
  Promise.reject(new Error(`This function cannot ${ability}.`))

/** The adapters of every function. An entry adds mail or the web app, if its function has them. */
export async function connectDeps(environment: Environment): Promise<Deps> {
  return {
    ...connectTables(environment.RETINUE_TABLE),
    blobs: s3Blobs(new S3Client(), environment.RETINUE_BUCKET),
    workflows: sfnWorkflows(new SFNClient(), environment.RETINUE_STATE_MACHINE),
    models: await connectModels(environment.RETINUE_MODEL_KEYS),
    mailer: { send: unableTo('send mail') },
    extractions: { start: unableTo('start an extraction') },
    webAssets: { read: unableTo('serve the web app') },
    hostSecret: { read: unableTo("read the host's secret") },
    vault: { newKey: unableTo('seal a secret'), openKey: unableTo('open a secret') },
    clock: systemClock,
    log: cloudwatchLog,
    publicUrl: environment.RETINUE_PUBLIC_URL,
    operatorTokenHash: environment.RETINUE_OPERATOR_TOKEN_HASH,
  }
}
