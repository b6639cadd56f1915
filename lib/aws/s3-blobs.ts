import {
  DeleteObjectsCommand,
  GetObjectCommand,
  NoSuchKey,
  PutObjectCommand,
  paginateListObjectsV2,
  type S3Client,
} from '@aws-sdk/client-s3'
import type { Blobs } from './blobs.ts'

export function s3Blobs(client: S3Client, Bucket: string): Blobs {
  return {
    async put(tenantId, path, Body) {
      await client.send(new PutObjectCommand({ Bucket, Key: `${tenantId}/${path}`, Body }))
    },

    async get(tenantId, path) {
      try {
        const reply = await client.send(
          new GetObjectCommand({ Bucket, Key: `${tenantId}/${path}` }),
        )
        return await reply.Body?.transformToByteArray()
      } catch (error) {
        if (error instanceof NoSuchKey) return undefined
        throw error
      }
    },

    async deleteFolder(tenantId, folder) {
      const pages = paginateListObjectsV2({ client }, { Bucket, Prefix: `${tenantId}/${folder}/` })
      for await (const { Contents = [] } of pages) {
        if (Contents.length === 0) continue
        const Delete = { Objects: Contents.map(({ Key }) => ({ Key })) }
        const { Errors = [] } = await client.send(new DeleteObjectsCommand({ Bucket, Delete }))
        if (Errors.length > 0) throw new Error(`S3 kept ${Errors.length} objects of ${folder}.`)
      }
    },
  }
}
