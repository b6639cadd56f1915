import { any, number, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  type MainTable,
  queryEach,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { TenantId } from '../../kernel/index.ts'
import { Amount } from '../amount.ts'
import { monthOfDay } from '../calendar/periods.ts'
import { dayOfCall, type LedgerRow } from '../ledger/record.ts'
import { Owners } from '../owners.ts'

// A statement finds its month's few corrections here, without reading the ledger.

const Listed = z.object({ owners: Owners, amount: Amount, correctedMonth: z.string() })
const listed = defineEntity('ListedCorrection', {
  owners: any(),
  amount: number().big(),
  correctedMonth: string(),
})

const partitionOf = (tenantId: TenantId, month: string) =>
  tenantPartition(tenantId, 'STATEMENTS', month)

/** Commit it with the correcting row. */
export const listForStatement = (table: MainTable, row: LedgerRow, corrected: LedgerRow): Write =>
  listed(table)
    .build(PutTransaction)
    .item({
      pk: partitionOf(row.tenantId, monthOfDay(dayOfCall(row))),
      sk: row.callId,
      owners: row.owners,
      amount: row.amount,
      correctedMonth: monthOfDay(dayOfCall(corrected)),
    })

export const eachCorrection = (table: MainTable, tenantId: TenantId, month: string) =>
  queryEach(table, { partition: partitionOf(tenantId, month) }, Listed)
