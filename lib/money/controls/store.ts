import * as z from 'zod'
import { Amount } from '../amount.ts'
import { defineTerm } from '../terms/define-term.ts'

/** What the operator allows a tenant, whatever its own settings. */
export const controlsTerm = defineTerm('Controls', 'CONTROLS', {
  monthlyCap: Amount.nullable().default(null),
  /** Null offers every model. */
  modelIds: z.array(z.string()).nullable().default(null),
  /** Null leaves the deployment's default. */
  callsAtOnce: z.int().nullable().default(null),
  /** The ceiling over the tenant's own rates. Null leaves the deployment's default. */
  requestsPerMinute: z.int().nullable().default(null),
})
