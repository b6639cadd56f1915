import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'

export const BudgetWaits = z.object({
  budgets: z.array(z.object({ budgetId: z.string(), runs: z.int() })),
  hasMore: z.boolean().describe(`Counting stops at ${limits.waitingRunsCounted} runs.`),
})
export type BudgetWaits = z.infer<typeof BudgetWaits>
