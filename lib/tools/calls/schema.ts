import * as z from 'zod'
import { Id } from '../../kernel/schema.ts'
import { Usd } from '../../money/schema.ts'
import { Verdict } from '../compliance/rules/schema.ts'
import { Token } from '../registry/credentials/schema.ts'
import { ToolOutput } from '../schema.ts'

export const TryToolInput = z.object({
  arguments: z.record(z.string(), z.unknown()).default({}),
  token: Token.optional().describe('For this one call. It is never stored.'),
  agentId: Id.optional().describe("Makes the call with this agent's token and under its rules."),
})
export type TryToolInput = z.infer<typeof TryToolInput>

export const TriedTool = ToolOutput.extend({
  wasSent: z
    .boolean()
    .describe('False if a rule denies it, or wants the approval of someone else.'),
  durationMs: z.number(),
  costUsd: Usd,
  decision: Verdict.pick({ effect: true, rule: true, reason: true }),
})
export type TriedTool = z.infer<typeof TriedTool>
