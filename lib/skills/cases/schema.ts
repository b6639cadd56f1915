import * as z from 'zod'
import { Name } from '../../kernel/schema.ts'
import { SkillInput } from '../schema.ts'

/** A top-level field of a structured output. Without it, the whole output is meant. */
const field = z.string().max(200).optional()

/** Text is compared without regard to letter case, and a value that is not text as its JSON. */
export const Assertion = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['contains', 'omits', 'equals']), field, text: z.string().min(1) }),
  z.object({
    type: z.enum(['min_words', 'max_words', 'min_items', 'max_items']),
    field,
    count: z.int().nonnegative(),
  }),
])
export type Assertion = z.infer<typeof Assertion>

/** An example that belongs to a skill, and is run against any of its versions. */
export const CaseInput = z.object({
  name: Name,
  input: SkillInput,
  assertions: z.array(Assertion),
})
export type CaseInput = z.infer<typeof CaseInput>

export const Verdict = z.object({
  assertion: Assertion,
  passed: z.boolean(),
  fault: z.string().nullable().describe('What was found instead.'),
})
export type Verdict = z.infer<typeof Verdict>
