import * as z from 'zod'
import { ErrorCode } from '../../kernel/index.ts'

/** All that is kept of a failure for the operator. Every field is an id or one of a closed list. */
export const FailureFacts = z.object({
  errorCode: ErrorCode,
  work: z.enum(['chat', 'background', 'skill']),
})
export type FailureFacts = z.infer<typeof FailureFacts>
