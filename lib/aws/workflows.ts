import * as z from 'zod'
import { TenantId } from '../kernel/index.ts'

/** All the state that a run's execution carries. */
export const Execution = z.object({
  tenantId: TenantId,
  runId: z.string(),
  generation: z.int().positive(),
})
export type Execution = z.infer<typeof Execution>

export const executionName = ({ runId, generation }: Execution) => `${runId}-${generation}`

export type Workflows = {
  /** Starting the same execution twice starts it once. */
  start(execution: Execution): Promise<void>
  /** Ends a parked execution's wait. A spent or unknown token is no error. */
  wake(taskToken: string): Promise<void>
}
