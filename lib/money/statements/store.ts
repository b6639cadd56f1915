import { any, PutTransaction } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  type Blobs,
  defineEntity,
  getItem,
  type MainTable,
  queryAll,
  Stashed,
  stash,
  tenantPartition,
  unstash,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { Statement, StatementSummary } from './schema.ts'

type Deps = { table: MainTable; blobs: Blobs }

const ClosedMonth = z.object({ summary: StatementSummary, statement: Stashed })
const closedMonths = defineEntity('ClosedMonth', { summary: any(), statement: any() })

const partition = (tenantId: TenantId) => tenantPartition(tenantId, 'STATEMENTS')

export async function findFrozen({ table, blobs }: Deps, tenantId: TenantId, month: string) {
  const closed = await getItem(table, { pk: partition(tenantId), sk: month }, ClosedMonth)
  return closed && unstash(blobs, tenantId, closed.statement, Statement)
}

export async function listFrozen(table: MainTable, tenantId: TenantId, between: [string, string]) {
  const query = { partition: partition(tenantId), range: { between } }
  return (await queryAll(table, query, ClosedMonth)).map(({ summary }) => summary)
}

/** Refused if the month is closed. A blob is named by its content, so a loser overwrites nothing. */
export async function freeze(deps: Deps, tenantId: TenantId, statement: Statement): Promise<Write> {
  const { month } = statement
  return closedMonths(deps.table)
    .build(PutTransaction)
    .item({
      pk: partition(tenantId),
      sk: month,
      summary: StatementSummary.parse(statement),
      statement: await stash(deps.blobs, tenantId, `statements/${month}`, statement),
    })
    .options({ condition: { attr: 'pk', exists: false } })
}
