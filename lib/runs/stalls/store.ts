import { any, DeleteTransaction, PutTransaction, string } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  getItem,
  type MainTable,
  queryEach,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import { BudgetRefusal, type TenantId } from '../../kernel/index.ts'
import type { RunRef } from '../records/run.ts'

// A tenant lists its runs that wait for a budget, so that a change to one finds them.

const StalledRun = z.object({ runId: z.string(), budget: BudgetRefusal })
export type StalledRun = z.infer<typeof StalledRun>

const stalledRuns = defineEntity('StalledRun', { runId: string(), budget: any() })

const partitionOf = (tenantId: TenantId) => tenantPartition(tenantId, 'STALLED')
const keyOf = ({ tenantId, id }: RunRef) => ({ pk: partitionOf(tenantId), sk: id })

export const putStalledRun = (table: MainTable, tenantId: TenantId, stalled: StalledRun): Write =>
  stalledRuns(table)
    .build(PutTransaction)
    .item({ ...keyOf({ tenantId, id: stalled.runId }), ...stalled })

export const dropStalledRun = (table: MainTable, run: RunRef): Write =>
  stalledRuns(table).build(DeleteTransaction).key(keyOf(run))

export const findStalledRun = (table: MainTable, run: RunRef) =>
  getItem(table, keyOf(run), StalledRun)

export const eachStalledRun = (table: MainTable, tenantId: TenantId) =>
  queryEach(table, { partition: partitionOf(tenantId) }, StalledRun)
