import type { S3Client } from '@aws-sdk/client-s3'
import { createPresignedPost } from '@aws-sdk/s3-presigned-post'
import type { Blobs } from './blobs.ts'

/** Apart from the rest of the adapter, as its library is large and only the API signs forms. */
export const s3UploadForm =
  (client: S3Client, Bucket: string): Blobs['uploadForm'] =>
  (tenantId, path, { sizeBytes, validSeconds }) =>
    createPresignedPost(client, {
      Bucket,
      Key: `${tenantId}/${path}`,
      Conditions: [['content-length-range', sizeBytes, sizeBytes]],
      Expires: validSeconds,
    })
