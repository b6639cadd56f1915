import * as z from 'zod'
import { limits } from '../kernel/limits.ts'
import { Name } from '../kernel/schema.ts'

/** At most 57 characters, so that `skill__<name>` fits a tool name. */
const SkillName = z
  .string()
  .max(57)
  .regex(
    /^[a-zA-Z][\w-]*(\.[\w-]+)*$/,
    'Use letters, digits, hyphens and underscores, with dots between parts: "review.contract".',
  )

export const Parameter = z.object({
  name: z
    .string()
    .regex(/^[a-zA-Z]\w{0,63}$/, 'Use letters, digits and underscores, starting with a letter.'),
  type: z.enum(['string', 'integer', 'enum', 'boolean', 'document']),
  description: z.string().max(limits.descriptionChars).optional(),
  required: z.boolean().default(false),
  default: z.union([z.string().max(limits.templateChars), z.number(), z.boolean()]).nullish(),
  values: z.array(z.string().min(1).max(200)).max(limits.enumValues).optional(),
})
export type Parameter = z.infer<typeof Parameter>

export const Output = z.object({
  type: z.enum(['text', 'structured', 'list', 'boolean']),
  /** A JSON Schema: of the object, or for a list, of the array or of each item. */
  schema: z.record(z.string(), z.unknown()).optional(),
})
export type Output = z.infer<typeof Output>

export const SkillInput = z.record(z.string(), z.unknown())
export type SkillInput = z.infer<typeof SkillInput>

export const OperationInput = z.object({
  name: SkillName,
  displayName: Name.optional(),
  description: z.string().trim().min(1, 'Say what the skill does.').max(limits.descriptionChars),
  template: z.string().max(limits.templateChars).regex(/\S/, 'Write the prompt.'),
  parameters: z.array(Parameter).max(limits.parametersPerSkill).default([]),
  output: Output.default({ type: 'text' }),
  invocableBy: z.enum(['user', 'agent', 'both']).default('both'),
})
export type OperationInput = z.infer<typeof OperationInput>

/** One immutable version of a skill. */
export const Skill = OperationInput.extend({
  id: z.string(),
  version: z.int().positive(),
  kind: z.literal('operation'),
  /** An input that people can try the skill on. */
  sample: SkillInput.optional(),
})
export type Skill = z.infer<typeof Skill>

/** A skill as those who use it see it: without its prompt. */
export const SkillSummary = Skill.omit({ template: true })
export type SkillSummary = z.infer<typeof SkillSummary>

/** How an agent names the exact version that it uses. */
export const SkillPin = Skill.pick({ id: true, name: true, version: true })
export type SkillPin = z.infer<typeof SkillPin>
