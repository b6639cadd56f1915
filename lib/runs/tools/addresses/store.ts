import { any, PutTransaction } from 'dynamodb-toolbox'
import * as z from 'zod'
import { defineEntity, type MainTable, queryEach, type Write } from '../../../aws/index.ts'
import { threadPartition } from '../../../threads/index.ts'
import type { Run } from '../../records/run.ts'
import { runPartition } from '../../records/run-entity.ts'

// The addresses that searches and people's answers have brought into a thread, or into a tree of
// runs that has none. They lie in its partition, so they are erased with it.

const lists = defineEntity('KnownAddresses', { urls: any() })
const List = z.object({ urls: z.array(z.string()) })

/** It sorts before a thread's turns, where reading a conversation stops. */
const prefix = 'ADDRESSES#'
const mostUrls = 100

const partitionOf = (root: Run) =>
  root.turn ? threadPartition(root.tenantId, root.turn.threadId) : runPartition(root)

export const putAddresses = (table: MainTable, root: Run, id: string, urls: string[]): Write =>
  lists(table)
    .build(PutTransaction)
    .item({ pk: partitionOf(root), sk: prefix + id, urls: urls.slice(0, mostUrls) })

export async function* listAddresses(table: MainTable, root: Run): AsyncGenerator<string[]> {
  const query = { partition: partitionOf(root), range: { beginsWith: prefix } }
  for await (const { urls } of queryEach(table, query, List)) yield urls
}
