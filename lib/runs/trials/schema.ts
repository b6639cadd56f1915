import * as z from 'zod'
import { Usd } from '../../money/schema.ts'
import { Failure, Notices } from '../../threads/schema.ts'
import { truncated } from '../schema.ts'

export const TrialResult = z.object({
  runId: z.string(),
  model: z.string(),
  system: z.string().describe('What the model was told beside the prompt.'),
  prompt: z.string().describe('The template, filled in. For code or parts, the call in brief.'),
  rawOutput: z.string().nullable().describe("The model's last answer. Null if none was needed."),
  output: z.unknown().describe('The checked output. Null if there is an error.'),
  truncated,
  notices: Notices,
  error: Failure.nullable(),
  repairs: z.int().describe('How often the model was asked again for valid output.'),
  costUsd: Usd,
  durationMs: z.number(),
})
export type TrialResult = z.infer<typeof TrialResult>
