import * as z from 'zod'
import { Stashed } from '../../aws/index.ts'
import { Operation } from '../../skills/index.ts'

/** Many trials as one job. Each is a child run. */
export const Batch = z.object({
  name: z.string(),
  /** Each names the model that it is tried on. */
  skills: z.array(Operation),
  /** `skill` is a position in `skills`. An input may be large, so it is read only when it is due. */
  trials: z.array(z.object({ key: z.string(), label: z.string(), skill: z.int(), input: Stashed })),
})
export type Batch = z.infer<typeof Batch>
