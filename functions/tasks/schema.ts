import * as z from 'zod'
import { Execution } from '../../lib/aws/index.ts'

/** What the state machine sends to the tasks function. */
export const Task = z.discriminatedUnion('task', [
  z.object({ task: z.literal('advance'), execution: Execution }),
  z.object({ task: z.literal('start'), execution: Execution }),
  z.object({
    task: z.literal('park'),
    execution: Execution,
    signalCount: z.int(),
    taskToken: z.string(),
  }),
])
export type Task = z.infer<typeof Task>
