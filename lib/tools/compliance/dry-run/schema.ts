import * as z from 'zod'
import { limits } from '../../../kernel/limits.ts'
import { exactly, Id } from '../../../kernel/schema.ts'
import { Tool } from '../../schema.ts'
import { Effect, RuleFields, RuleRef, Verdict } from '../rules/schema.ts'

const Patterns = z
  .string()
  .max(6000)
  .describe('Separated by commas.')
  .transform((text) => text.split(',').filter(Boolean))
  .pipe(z.array(z.string()).max(limits.patternsPerRule))

export const CoverageQuery = z.object({
  tools: Patterns.prefault('*'),
  exceptTools: Patterns.prefault(''),
})
export type CoverageQuery = z.infer<typeof CoverageQuery>

export const Coverage = z.object({
  count: z.int(),
  tools: z.array(Tool).describe('The first twenty.'),
  unmatched: z.array(z.string()).describe('The patterns that match no tool.'),
})
export type Coverage = z.infer<typeof Coverage>

export const DryRunInput = exactly({
  tool: z.string().max(200),
  arguments: z.record(z.string(), z.unknown()).default({}),
  agentId: Id.nullable().default(null),
  draft: RuleFields.extend({ id: Id.optional() })
    .optional()
    .describe('An unsaved rule. It joins the others, or takes the place of the one with its id.'),
})
export type DryRunInput = z.infer<typeof DryRunInput>

export const DryRun = Verdict.extend({
  rules: z
    .array(
      RuleRef.extend({
        effect: Effect,
        applies: z.boolean(),
        doubt: z.string().nullable().describe('Why its conditions could not be checked.'),
      }),
    )
    .describe('All that cover the tool and the agent, by precedence.'),
})
export type DryRun = z.infer<typeof DryRun>
