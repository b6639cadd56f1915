import * as z from 'zod'
import { GuidanceCosts } from '../guidance-costs/schema.ts'
import { SignedUsd } from '../schema.ts'

const Days = z.object({ from: z.iso.date(), to: z.iso.date() })

const Share = z.number().nullable()
const Change = z.number().nullable().describe('0.25 is a rise of a quarter. Null with no base.')

const Named = z.object({ id: z.string(), name: z.string() })
const Agents = z.array(Named)

export const SkillFigures = z.object({
  costUsd: SignedUsd.describe('What the skill owns. It equals its row in /api/costs.'),
  inclusiveUsd: SignedUsd.describe(
    'With the skills that it called. These overlap: do not add them.',
  ),
  estimatedUsd: SignedUsd,
  repairUsd: SignedUsd,
  repairShare: Share,
  trialUsd: SignedUsd.describe(
    'The part of the cost that is previews and cases. They are no calls.',
  ),
  cacheSavingsUsd: SignedUsd,
  calls: z.int().describe('Uses of the skill, each with its repairs and retries.'),
  succeeded: z.int(),
  failed: z.int(),
  cancelled: z.int(),
  unknown: z.int().describe('Still running, or erased before an outcome was recorded.'),
  computed: z.int().describe('Those that code answered, at no cost. They have no cost per call.'),
  refused: z
    .int()
    .describe('Those that ended before any work was done. They have no cost per call.'),
  failureRate: Share.describe('Of those that succeeded or failed.'),
  meanUsd: SignedUsd.nullable(),
  medianUsd: SignedUsd.nullable(),
  p95Usd: SignedUsd.nullable(),
  perSuccessUsd: SignedUsd.nullable().describe('Failed and cancelled calls are paid for here too.'),
})
export type SkillFigures = z.infer<typeof SkillFigures>

const Baseline = SkillFigures.pick({
  costUsd: true,
  calls: true,
  meanUsd: true,
  failureRate: true,
}).extend({ meanChange: Change })

export const SkillVersionCosts = SkillFigures.extend({
  skillId: z.string().describe('Two agents can each have a skill of one name.'),
  version: z.int(),
  agents: Agents,
  previousVersion: Baseline.extend({ version: z.int() })
    .nullable()
    .describe('The last earlier version that a model worked for, over all its days.'),
  previousPeriod: Baseline.extend({ costChange: Change }),
})
export type SkillVersionCosts = z.infer<typeof SkillVersionCosts>

export const SkillCosts = SkillFigures.extend({
  name: z.string(),
  builtIn: z.boolean().describe("Shipped with Retinue, as a flow's own prompts are."),
  removed: z.boolean().describe('No deployed agent has it any more.'),
  agents: Agents,
  previousPeriod: SkillVersionCosts.shape.previousPeriod,
  versions: z
    .array(SkillVersionCosts)
    .describe(
      'Those used in these days: the dearest skill id first, and its newest version first.',
    ),
})
export type SkillCosts = z.infer<typeof SkillCosts>

export const SkillCostReport = Days.extend({
  previous: Days,
  skillsUsd: SignedUsd,
  noSkillUsd: SignedUsd,
  totalUsd: SignedUsd,
  skills: z.array(SkillCosts),
  guidanceUsd: SignedUsd.describe('The part of the total that guidance took. Never add it.'),
  guidance: z.array(GuidanceCosts),
})
export type SkillCostReport = z.infer<typeof SkillCostReport>

export const SkillCostDetail = Days.extend({
  previous: Days,
  skill: SkillCosts,
  days: z.array(SkillFigures.extend({ day: z.iso.date() })).describe('Those on which it was used.'),
  histogram: z
    .array(z.object({ fromUsd: SignedUsd, toUsd: SignedUsd, calls: z.int() }))
    .describe('Calls by their cost, from `fromUsd` up to but not including `toUsd`.'),
  users: z
    .array(SkillFigures.pick({ calls: true, costUsd: true }).extend(Named.shape))
    .describe('The people and keys that used it, the dearest first.'),
})
export type SkillCostDetail = z.infer<typeof SkillCostDetail>
