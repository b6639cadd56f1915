import * as z from 'zod'
import { SignedUsd } from '../schema.ts'

const Days = z.object({ from: z.iso.date(), to: z.iso.date() })

export const GuidanceFigures = z.object({
  shareUsd: SignedUsd.describe('Its part of what prompts cost. It is in the other costs already.'),
  trialUsd: SignedUsd.describe('The part of that which was previews.'),
  ofCallsUsd: SignedUsd.describe('The whole cost of the model calls whose prompts had it.'),
  share: z.number().nullable().describe('The first amount, divided by the second.'),
  modelCalls: z.int(),
  tokens: z.int().describe('Its part of the prompt tokens that providers counted.'),
})
export type GuidanceFigures = z.infer<typeof GuidanceFigures>

const Used = GuidanceFigures.extend({
  agents: z.array(z.object({ id: z.string(), name: z.string() })),
})

export const GuidanceCosts = Used.extend({
  name: z.string(),
  title: z.string(),
  versions: z.array(Used.extend({ skillId: z.string(), version: z.int() })),
})
export type GuidanceCosts = z.infer<typeof GuidanceCosts>

export const GuidanceCostDetail = Days.extend({
  skill: GuidanceCosts,
  days: z.array(GuidanceFigures.extend({ day: z.iso.date() })),
})
export type GuidanceCostDetail = z.infer<typeof GuidanceCostDetail>
