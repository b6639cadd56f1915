import * as z from 'zod'
import { Amount } from '../amount.ts'
import { defineTerm } from '../terms/define-term.ts'

const Budget = z.object({ id: z.string(), period: z.literal('month'), limit: Amount.nullable() })
export type Budget = z.infer<typeof Budget>

export const tenantBudgetId = 'tenant'

export const budgetList = defineTerm('BudgetList', 'LIST', {
  // The tenant's budget always exists, so a limit set in mid-month finds its spend counted.
  budgets: z.array(Budget).default([{ id: tenantBudgetId, period: 'month', limit: null }]),
})
