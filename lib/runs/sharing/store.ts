import { ConditionCheck, DeleteTransaction, number, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  getItems,
  type MainTable,
  queryAll,
  queryPage,
  sortable,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import type { RunRef } from '../records/run.ts'
import { runKey, runPartition, runs } from '../records/run-entity.ts'

// A share lies in its run's partition, so it is erased with the run.

const shares = defineEntity('RunShare', {
  runId: string(),
  personId: string(),
  sharedAt: number(),
  listPk: string(),
  listSk: string(),
})
const Share = z.object({ runId: z.string(), personId: z.string(), sharedAt: z.number() })

const prefix = 'SHARE#'
const shareKey = (run: RunRef, personId: string) => ({
  pk: runPartition(run),
  sk: prefix + personId,
})
const sharedPartition = (tenantId: TenantId, personId: string) =>
  tenantPartition(tenantId, 'SHARED', personId)

export const putShare = (table: MainTable, run: RunRef, personId: string, nowMs: number): Write =>
  shares(table)
    .build(PutTransaction)
    .item({
      ...shareKey(run, personId),
      runId: run.id,
      personId,
      sharedAt: nowMs,
      listPk: sharedPartition(run.tenantId, personId),
      listSk: sortable(nowMs),
    })

export const deleteShare = (table: MainTable, run: RunRef, personId: string): Write =>
  shares(table).build(DeleteTransaction).key(shareKey(run, personId))

/** Without it, a share written while its run is being erased would be left behind. */
export const whileRunExists = (table: MainTable, run: RunRef): Write =>
  runs(table).build(ConditionCheck).key(runKey(run)).condition({ attr: 'pk', exists: true })

export async function listReaderIds(table: MainTable, run: RunRef): Promise<string[]> {
  const query = { partition: runPartition(run), range: { beginsWith: prefix } }
  return (await queryAll(table, query, Share)).map(({ personId }) => personId)
}

/** Those of the runs that are shared with the person at this moment, in their order. */
export async function findShared<Ref extends RunRef>(
  table: MainTable,
  refs: Ref[],
  personId: string,
): Promise<Ref[]> {
  const keys = refs.map((run) => shareKey(run, personId))
  const found = await getItems(table, keys)
  return refs.filter((_, index) => found[index])
}

/** Newest first, from an index that may lag. */
export function pageShares(
  table: MainTable,
  tenantId: TenantId,
  personId: string,
  cursor?: string,
) {
  const partition = sharedPartition(tenantId, personId)
  return queryPage(table, { index: 'list', partition, reverse: true, limit: 50, cursor }, Share)
}
