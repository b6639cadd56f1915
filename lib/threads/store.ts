import {
  $set,
  any,
  DeleteTransaction,
  number,
  PutItemCommand,
  string,
  UpdateItemCommand,
  UpdateTransaction,
} from 'dynamodb-toolbox'
import {
  conditionally,
  defineEntity,
  getItem,
  type MainTable,
  queryPage,
  sortable,
  tenantPartition,
  type Write,
} from '../aws/index.ts'
import type { TenantId } from '../kernel/index.ts'
import { Thread } from './thread.ts'

const threads = defineEntity('Thread', {
  id: string(),
  ownerId: string(),
  agentId: string(),
  title: string(),
  titleSource: string(),
  inbox: any(),
  revision: number(),
  updatedAt: number(),
  lastTurn: number(),
  replaced: any(),
  listPk: string(),
  listSk: string(),
})

export const threadPartition = (tenantId: TenantId, threadId: string) =>
  tenantPartition(tenantId, 'THREAD', threadId)

const threadKey = (tenantId: TenantId, threadId: string) => ({
  pk: threadPartition(tenantId, threadId),
  sk: 'THREAD',
})

const ownerPartition = (tenantId: TenantId, ownerId: string) =>
  tenantPartition(tenantId, 'THREADS', ownerId)

const recencyOf = ({ updatedAt, id }: Thread) => `${sortable(updatedAt)}#${id}`

export const findThread = (table: MainTable, tenantId: TenantId, threadId: string) =>
  getItem(table, threadKey(tenantId, threadId), Thread)

export const pageThreads = (
  table: MainTable,
  tenantId: TenantId,
  ownerId: string,
  page: { cursor?: string; limit: number },
) =>
  queryPage(
    table,
    { index: 'list', partition: ownerPartition(tenantId, ownerId), reverse: true, ...page },
    Thread,
  )

export async function putThread(table: MainTable, tenantId: TenantId, thread: Thread) {
  const listing = { listPk: ownerPartition(tenantId, thread.ownerId), listSk: recencyOf(thread) }
  await threads(table)
    .build(PutItemCommand)
    .item({ ...threadKey(tenantId, thread.id), ...thread, ...listing })
    .send()
}

/** Moves a thread from one revision to the next. It leaves the title alone unless that changed. */
export function updateThread(
  table: MainTable,
  tenantId: TenantId,
  before: Thread,
  after: Thread,
): Write {
  const { inbox, revision, updatedAt, lastTurn, replaced, title, titleSource } = after
  return threads(table)
    .build(UpdateTransaction)
    .item({
      ...threadKey(tenantId, before.id),
      revision,
      updatedAt,
      lastTurn,
      inbox: $set(inbox),
      replaced: $set(replaced),
      listSk: recencyOf(after),
      ...(titleSource === before.titleSource ? {} : { title, titleSource }),
    })
    .options({ condition: { attr: 'revision', eq: before.revision } })
}

/** Undefined if the thread is gone, or if a model's title would replace a person's. */
export async function saveTitle(
  table: MainTable,
  tenantId: TenantId,
  threadId: string,
  titled: Pick<Thread, 'title' | 'titleSource'>,
) {
  const update = threads(table)
    .build(UpdateItemCommand)
    .item({ ...threadKey(tenantId, threadId), ...titled })
    .options({
      returnValues: 'ALL_NEW',
      condition:
        titled.titleSource === 'person'
          ? { attr: 'pk', exists: true }
          : { attr: 'titleSource', eq: 'opening' },
    })
  const saved = await conditionally(() => update.send())
  return saved && Thread.parse(saved.Attributes)
}

export const removeThread = (table: MainTable, tenantId: TenantId, threadId: string): Write =>
  threads(table).build(DeleteTransaction).key(threadKey(tenantId, threadId))
