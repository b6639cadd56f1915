import * as z from 'zod'
import { Usd } from '../schema.ts'

export const BudgetOutlook = z.object({
  budgets: z
    .array(z.object({ budgetId: z.string(), expectedUsd: Usd }))
    .describe('What is still expected in this period, for each budget that has a forecast.'),
})
export type BudgetOutlook = z.infer<typeof BudgetOutlook>
