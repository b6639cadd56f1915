import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { exactly } from '../../kernel/schema.ts'
import { PerMinute } from '../rates/schema.ts'
import { Usd } from '../schema.ts'

const controls = {
  monthlyCapUsd: Usd.nullable().describe("For each of the tenant's months. Null is no cap."),
  modelIds: z
    .array(z.string().max(200))
    .min(1, 'Offer one model at least. To stop all work, suspend the tenant.')
    .nullable()
    .describe('Null offers every model, also those that are added later.'),
  callsAtOnce: z
    .int('Give a whole number of calls.')
    .min(1, 'Allow 1 call at least.')
    .max(limits.callsAtOnceSetting, `Allow ${limits.callsAtOnceSetting} calls at most.`)
    .nullable()
    .describe('Model calls in progress. Null leaves the default.'),
  requestsPerMinute: PerMinute.nullable().describe(
    "The ceiling over the tenant's own rate limits. Null leaves the default.",
  ),
  revision: z.int().nonnegative(),
}

export const Controls = z.object(controls)
export type Controls = z.infer<typeof Controls>

/** A field that is left out stays as it is. */
export const SetControlsInput = exactly(controls).partial()
export type SetControlsInput = z.infer<typeof SetControlsInput>
