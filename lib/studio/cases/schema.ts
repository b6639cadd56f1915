import * as z from 'zod'
import { Assertion } from '../../skills/cases/schema.ts'
import { SkillScope } from '../../skills/library/schema.ts'
import { Output } from '../../skills/schema.ts'

export const CaseDraftQuery = z.object({
  skillId: z.string().max(100).optional().describe('For a trial of changes that were not saved.'),
})
export type CaseDraftQuery = z.infer<typeof CaseDraftQuery>

/** What a run would be as a case. */
export const CaseDraft = z.object({
  skill: z
    .object({ id: z.string(), name: z.string(), scope: SkillScope })
    .nullable()
    .describe('Null unless the run is of a saved skill for which the caller may keep cases.'),
  output: Output,
  excerpt: z.string().describe('The start of its input.'),
  assertions: z.array(Assertion).describe('Suggested by its output.'),
})
export type CaseDraft = z.infer<typeof CaseDraft>
