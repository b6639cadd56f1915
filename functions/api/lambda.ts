import { S3Client } from '@aws-sdk/client-s3'
import { s3Blobs, s3UploadForm } from '../../lib/aws/index.ts'
import { bundleLayout } from '../aws/bundle-layout.ts'
import { bundledWebAssets } from '../aws/bundled-web-assets.ts'
import { connectDeps } from '../aws/connect-deps.ts'
import { readEnvironment } from '../aws/environment.ts'
import { parameterHostSecret } from '../aws/parameter-host-secret.ts'
import { streamApp } from '../aws/stream-app.ts'
import { createApiApp } from './app.ts'

const environment = readEnvironment(process.env)
const s3 = new S3Client()
const bucket = environment.RETINUE_BUCKET
const deps = {
  ...(await connectDeps(environment)),
  blobs: s3Blobs(s3, bucket, s3UploadForm(s3, bucket)),
  hostSecret: parameterHostSecret(environment.RETINUE_HOST_SECRET_PATH),
  uploadOrigin: environment.RETINUE_UPLOAD_ORIGIN,
  webAssets: await bundledWebAssets(bundleLayout.web),
}

export const handler = streamApp(deps, createApiApp(deps))
