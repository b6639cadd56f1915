import { PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import { defineEntity, type MainTable, queryPage, sortable, type Write } from '../../aws/index.ts'
import type { Run, RunRef } from './run.ts'
import { runPartition } from './run-entity.ts'

// A root lists its descendants, so that a whole tree can be shown without reading any steps.

const members = defineEntity('RunMember', { runId: string(), path: string() })
const Member = z.object({ runId: z.string(), path: z.string().transform((ids) => ids.split(' ')) })

const prefix = 'MEMBER#'

export const putMember = (table: MainTable, { tenantId, id, path, createdAt }: Run): Write =>
  members(table)
    .build(PutTransaction)
    .item({
      pk: runPartition({ tenantId, id: path[0] }),
      // A parent comes before its children, even within one millisecond.
      sk: `${prefix}${sortable(createdAt)}#${path.length.toString(36)}#${id}`,
      runId: id,
      path: path.join(' '),
    })

/** The root's descendants, oldest first. */
export const pageMembers = (
  table: MainTable,
  root: RunRef,
  page: { cursor?: string; limit: number },
) =>
  queryPage(
    table,
    { partition: runPartition(root), range: { beginsWith: prefix }, ...page },
    Member,
  )
