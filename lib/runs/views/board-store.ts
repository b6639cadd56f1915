import { type MainTable, queryPage, sortable } from '../../aws/index.ts'
import type { TenantActor } from '../../kernel/index.ts'
import { Run } from '../records/run.ts'
import { type BoardColumn, boardPartition } from '../records/run-entity.ts'

/** The jobs that entered the column since then, newest first, from an index that may lag. */
export function pageBoard(
  table: MainTable,
  { tenantId, id }: Pick<TenantActor, 'tenantId' | 'id'>,
  {
    column,
    sinceMs,
    ...page
  }: { column: BoardColumn; sinceMs: number; cursor?: string; limit: number },
) {
  const partition = boardPartition(tenantId, id, column)
  const between: [string, string] = [sortable(Math.max(sinceMs, 0)), '~']
  return queryPage(
    table,
    { index: 'list', partition, range: { between }, reverse: true, ...page },
    Run,
  )
}
