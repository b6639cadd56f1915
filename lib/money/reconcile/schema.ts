import * as z from 'zod'
import { exactly } from '../../kernel/schema.ts'
import { Month } from '../statements/schema.ts'

export const LedgerPartsQuery = z.object({
  month: Month.optional().describe("In the tenant's time zone. By default all months."),
})
export type LedgerPartsQuery = z.infer<typeof LedgerPartsQuery>

/** Something that follows from the ledger, small enough to be checked in one request. */
export const LedgerPart = exactly({
  kind: z.enum(['budgets', 'rollups', 'skills']),
  key: z.string().max(200).describe('As the list of parts gives it.'),
})
export type LedgerPart = z.infer<typeof LedgerPart>

export const LedgerFaults = z.object({
  faults: z.array(z.string()).describe('Where it differed from the ledger when the request came.'),
})
