import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { Name } from '../../kernel/schema.ts'
import { SavedScope, VersionNote } from '../library/schema.ts'
import { Guidance } from '../schema.ts'

/** What a builder writes. The name may be in any script: it is the skill's display name. */
export const GuidanceFields = z.object({
  name: Name.min(
    limits.guidanceNameLeastChars,
    `Give a name of at least ${limits.guidanceNameLeastChars} characters.`,
  ),
  instructions: Guidance.shape.instructions,
  priority: Guidance.shape.priority,
})
export type GuidanceFields = z.infer<typeof GuidanceFields>

const NewGuidance = GuidanceFields.extend({ priority: GuidanceFields.shape.priority.default(0) })

export const CreateGuidanceInput = NewGuidance.extend({
  description: Guidance.shape.description.default(''),
  scope: SavedScope.optional().describe('By default `tenant` for builders, and `user` for others.'),
})
export type CreateGuidanceInput = z.infer<typeof CreateGuidanceInput>

export const GuidanceVersionInput = GuidanceFields.extend({
  description: Guidance.shape.description.optional(),
  note: VersionNote.optional(),
  basedOn: z.int().positive().optional().describe('Refused unless it is still the latest version.'),
})
export type GuidanceVersionInput = z.infer<typeof GuidanceVersionInput>

export const SchemaType = z.literal('skill_config', 'The only type of schema is "skill_config".')

/** Guidance as the schema routes write it. */
export const SkillConfig = z.object({
  schema_type: SchemaType,
  schema_data: z.object({ skill: NewGuidance }),
})
export type SkillConfig = z.infer<typeof SkillConfig>

export const TemplateLabels = z.object({
  key: z.string(),
  category: z.enum(['safety', 'communication', 'data', 'workflow']),
  tags: z.array(z.string()),
})

export const GuidanceTemplate = TemplateLabels.extend({
  skillId: z.string().describe('Its id in the skill library.'),
  name: z.string(),
  description: z.string(),
  ...SkillConfig.shape,
})
export type GuidanceTemplate = z.infer<typeof GuidanceTemplate>

export const TemplatesQuery = z.object({
  category: z.string().max(100).optional().describe('safety, communication, data or workflow.'),
  tag: z.string().max(100).optional(),
})
export type TemplatesQuery = z.infer<typeof TemplatesQuery>

/** Templates that work well together. */
export const Combination = z.object({ useCase: z.string(), keys: z.array(z.string()) })
export type Combination = z.infer<typeof Combination>

type Written = Pick<Guidance, 'name' | 'displayName' | 'instructions'>

/** One line, whatever kind of line break the name holds. */
export const headingOf = ({ name, displayName = name }: Omit<Written, 'instructions'>) =>
  displayName.replace(/[\s\p{Cc}]+/gu, ' ')

export const fieldsOf = (skill: Guidance): GuidanceFields => ({
  name: headingOf(skill),
  instructions: skill.instructions,
  priority: skill.priority,
})

export const sectionOf = (skill: Written) =>
  `## Skill: ${headingOf(skill)}\n\n${skill.instructions.trim()}`

/** Without a model's own tokenizer, four bytes to a token is close for prose. */
export const tokensOf = (skill: Written) =>
  Math.ceil(new TextEncoder().encode(sectionOf(skill)).length / 4)
