import { BatchWriteCommand, type BatchWriteCommandInput } from '@aws-sdk/lib-dynamodb'
import * as z from 'zod'
import type { ItemKey } from './keys.ts'
import { type ItemQuery, queryAll } from './query.ts'
import type { MainTable } from './table.ts'
import { untilUncontended } from './write.ts'

const mostWritesPerRequest = 25
const Key = z.object({ pk: z.string(), sk: z.string() })

export const deletePartition = (table: MainTable, partition: string) =>
  deleteItems(table, { partition })

export async function deleteItems(table: MainTable, query: ItemQuery): Promise<void> {
  await deleteKeys(table, await queryAll(table, query, Key))
}

export async function deleteKeys(table: MainTable, keys: ItemKey[]): Promise<void> {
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
