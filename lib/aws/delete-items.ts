import { BatchWriteCommand, type BatchWriteCommandInput } from '@aws-sdk/lib-dynamodb'
import * as z from 'zod'
import { queryAll } from './query.ts'
import type { MainTable } from './table.ts'
import { untilUncontended } from './write.ts'

const mostWritesPerRequest = 25
const Key = z.object({ pk: z.string(), sk: z.string() })

export async function deletePartition(table: MainTable, partition: string): Promise<void> {
  const keys = await queryAll(table, { partition }, Key)

  for (let start = 0; start < keys.length; start += mostWritesPerRequest) {
    const batch = keys.slice(start, start + mostWritesPerRequest)
    let RequestItems: BatchWriteCommandInput['RequestItems'] = {
      [table.getName()]: batch.map((key) => ({ DeleteRequest: { Key: key } })),
    }
    await untilUncontended(async () => {
      const reply = await table.getDocumentClient().send(new BatchWriteCommand({ RequestItems }))
      RequestItems = reply.UnprocessedItems ?? {}
      return Object.keys(RequestItems).length === 0 || undefined
    })
  }
}
