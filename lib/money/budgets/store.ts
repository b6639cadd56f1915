import { any, number, PutTransaction } from 'dynamodb-toolbox'
import * as z from 'zod'
import {
  defineEntity,
  getItem,
  type MainTable,
  tenantPartition,
  type Write,
} from '../../aws/index.ts'
import type { Clock, TenantId } from '../../kernel/index.ts'
import { Amount } from '../amount.ts'

const Budget = z.object({ id: z.string(), period: z.literal('month'), limit: Amount.nullable() })
export type Budget = z.infer<typeof Budget>

const StoredList = z.object({ revision: z.int(), budgets: z.array(Budget) })

/** A tenant's budgets. A call may rely on the list only for a few seconds after it was read. */
export type BudgetList = z.infer<typeof StoredList> & { readAtMs: number }

export const tenantBudgetId = 'tenant'

// The tenant's budget always exists, so a limit set in mid-month finds its spend counted.
const unlimited: z.infer<typeof StoredList> = {
  revision: 0,
  budgets: [{ id: tenantBudgetId, period: 'month', limit: null }],
}

const lists = defineEntity('BudgetList', { revision: number(), budgets: any() })

const listKey = (tenantId: TenantId) => ({ pk: tenantPartition(tenantId, 'BUDGETS'), sk: 'LIST' })

export async function readBudgets(
  deps: { table: MainTable; clock: Clock },
  tenantId: TenantId,
): Promise<BudgetList> {
  const readAtMs = deps.clock.now()
  const stored = await getItem(deps.table, listKey(tenantId), StoredList)
  return { ...(stored ?? unlimited), readAtMs }
}

export function replaceBudgets(
  table: MainTable,
  tenantId: TenantId,
  base: BudgetList,
  budgets: Budget[],
): Write {
  return lists(table)
    .build(PutTransaction)
    .item({ ...listKey(tenantId), revision: base.revision + 1, budgets })
    .options({
      condition: {
        or: [
          { attr: 'pk', exists: false },
          { attr: 'revision', eq: base.revision },
        ],
      },
    })
}
