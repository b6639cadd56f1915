import * as z from 'zod'
import {
  deleteItems,
  type MainTable,
  queryAll,
  queryEach,
  tenantPartition,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { Amount } from '../amount.ts'
import type { Days } from '../calendar/periods.ts'
import type { TenantDay } from './cell-store.ts'
import { CellOwners } from './cells.ts'
import { noSums } from './sums.ts'

// The first release kept one item for each day and combination of all owners, with no token
// counts. Nothing adds to those any more. Reports count them until their day is rebuilt.

const FirstRollup = z
  .object({ day: z.string(), owners: CellOwners, amount: Amount, estimated: Amount, calls: Amount })
  .transform(({ day, owners, ...known }) => ({
    day,
    owners,
    sums: { ...noSums, ...known, listAmount: known.amount, providerAmount: known.amount },
  }))

const queryOf = (tenantId: TenantId, { from, to }: Days) => ({
  partition: tenantPartition(tenantId, 'ROLLUPS'),
  range: { between: [`${from}#`, `${to}#~`] as [string, string] },
})

export const eachFirstRollup = (table: MainTable, tenantId: TenantId, days: Days) =>
  queryEach(table, queryOf(tenantId, days), FirstRollup)

export const listFirstRollups = (table: MainTable, { tenantId, day }: TenantDay) =>
  queryAll(table, queryOf(tenantId, { from: day, to: day }), FirstRollup)

export const deleteFirstRollups = (table: MainTable, { tenantId, day }: TenantDay) =>
  deleteItems(table, queryOf(tenantId, { from: day, to: day }))
