import * as z from 'zod'
import { SkillUser } from '../../agents/pins/schema.ts'
import { BreakingChange, BrokenCaller } from '../../agents/upgrades/schema.ts'
import { Id } from '../../kernel/schema.ts'
import { SkillFigures } from '../../money/skill-costs/schema.ts'
import { SkillHead } from '../../skills/library/schema.ts'
import { Skill } from '../../skills/schema.ts'

const Version = z.coerce.number<number | string>().int().positive().optional()

export const UpgradeQuery = z.object({
  agentId: Id.optional(),
  from: Version.describe('By default the one that the agent uses, or else the one before `to`.'),
  to: Version.describe('By default the latest.'),
})
export type UpgradeQuery = z.infer<typeof UpgradeQuery>

export const UpgradeSide = z.object({
  skill: Skill,
  text: z.string().describe("Its template, its instructions, or a package's SKILL.md."),
  model: z.string().nullable().describe("Its own, or else the agent's."),
  production: SkillFigures.pick({ calls: true, meanUsd: true, failureRate: true })
    .nullable()
    .describe('Over all its days. Null if it has had no calls.'),
})
export type UpgradeSide = z.infer<typeof UpgradeSide>

export const FileChange = z.object({
  path: z.string(),
  change: z.enum(['added', 'removed', 'changed', 'same']),
})
export type FileChange = z.infer<typeof FileChange>

/** What it would mean to go from one version of a skill to another, newer or older. */
export const Upgrade = z.object({
  head: SkillHead,
  mayEdit: z.boolean(),
  mayKeepCases: z.boolean(),
  from: UpgradeSide,
  to: UpgradeSide,
  files: z.array(FileChange).describe("A package's, beside its SKILL.md."),
  breakingChanges: z.array(BreakingChange),
  brokenCallers: z
    .array(BrokenCaller)
    .describe('Of the agent, or with none given, of every agent that is live on `from`.'),
  agent: SkillUser.extend({ mayChange: z.boolean(), hasUndeployedChanges: z.boolean() }).nullable(),
})
export type Upgrade = z.infer<typeof Upgrade>
