import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { exactly, Id, Name } from '../../kernel/schema.ts'
import { SkillInput } from '../schema.ts'

/** A top-level field of a structured output. Without it, the whole output is meant. */
const field = z.string().max(200).optional()

const text = z.string().max(limits.assertionChars).regex(/\S/, 'Write the text to look for.')

/** Text is compared without regard to letter case, and a value that is not text as its JSON. */
export const Assertion = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['contains', 'omits', 'equals']), field, text }),
  z.object({
    type: z.enum(['min_words', 'max_words', 'min_items', 'max_items']),
    field,
    count: z.int('Give a whole number.').nonnegative(),
  }),
])
export type Assertion = z.infer<typeof Assertion>

/** An example that belongs to a skill, and is run against any of its versions. */
export const CaseInput = z.object({
  name: Name,
  input: SkillInput,
  assertions: z.array(Assertion).max(limits.assertionsPerCase),
})
export type CaseInput = z.infer<typeof CaseInput>

export const Verdict = z.object({
  assertion: Assertion,
  passed: z.boolean(),
  fault: z.string().nullable().describe('What was found instead.'),
})
export type Verdict = z.infer<typeof Verdict>

export const CaseSummary = CaseInput.omit({ input: true }).extend({
  id: z.string(),
  excerpt: z.string().describe('The start of its input.'),
  shipped: z.boolean().describe('It came with the skill, and is read-only.'),
  revision: z.int(),
})
export type CaseSummary = z.infer<typeof CaseSummary>

export const Case = CaseSummary.extend({ input: SkillInput })
export type Case = z.infer<typeof Case>

export const AddCaseInput = exactly({
  name: Name,
  input: SkillInput.optional(),
  runId: Id.optional().describe("One of the caller's runs of an operation, whose input it takes."),
  assertions: CaseInput.shape.assertions.default([]),
}).refine(({ input, runId }) => (input === undefined) !== (runId === undefined), {
  path: ['input'],
  error: 'Give either an input or the runId to take it from.',
})
export type AddCaseInput = z.infer<typeof AddCaseInput>

export const EditCaseInput = exactly({
  ...CaseInput.partial().shape,
  revision: z.int().nonnegative().optional(),
})
export type EditCaseInput = z.infer<typeof EditCaseInput>
