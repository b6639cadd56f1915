import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { exactly } from '../../kernel/schema.ts'

export const PerMinute = z
  .int('Give a whole number of requests a minute.')
  .min(1, 'Allow 1 request a minute at least.')
  .max(limits.requestsPerMinute, `Allow ${limits.requestsPerMinute} requests a minute at most.`)

const rates = {
  perUser: PerMinute.nullable().describe('Requests a minute for each person. Null is no limit.'),
  perKey: PerMinute.nullable().describe('The same for each API key.'),
  perTenant: PerMinute.nullable().describe('The same for all of them together.'),
}

/** A rate that is left out stays as it is. */
export const SetRateLimitsInput = exactly({ ...rates, revision: z.int().nonnegative() }).partial()
export type SetRateLimitsInput = z.infer<typeof SetRateLimitsInput>

export const RateLimits = z.object({
  ...rates,
  ceiling: z.int().describe("The operator's limit for the tenant, whatever is set here."),
  revision: z.int(),
})
export type RateLimits = z.infer<typeof RateLimits>
