import * as z from 'zod'
import { PageQuery } from '../../kernel/schema.ts'
import { GuidanceFields, SchemaType, SkillConfig } from '../../skills/guidance/schema.ts'

const revision = z.int().nonnegative().optional()

export const AddSchemaInput = SkillConfig.extend({ revision })
export type AddSchemaInput = z.infer<typeof AddSchemaInput>

export const EditSchemaInput = z.object({
  schema_type: SchemaType.optional(),
  schema_data: z.object({
    skill: GuidanceFields.partial().refine(
      (fields) => Object.keys(fields).length > 0,
      'Give the name, the instructions or the priority.',
    ),
  }),
  revision,
})
export type EditSchemaInput = z.infer<typeof EditSchemaInput>

export const SchemasQuery = PageQuery.extend({ schema_type: SchemaType.optional() })

/** One guidance skill of an agent's draft. */
export const AgentSchema = SkillConfig.extend({
  id: z.string().describe('It stays the same through every edit.'),
  agent_id: z.string(),
  skillId: z.string().describe("The skill in the library. A template's changes at its first edit."),
  version: z.int(),
  shipped: z.boolean().describe('It is read-only, so an edit makes a copy.'),
  tokens: z.int().describe('About what it adds to each prompt, at four bytes to a token.'),
  revision: z.int().describe("The draft's."),
})
export type AgentSchema = z.infer<typeof AgentSchema>

const Finding = z.object({
  code: z.enum(['context_exceeded', 'token_budget', 'duplicate_name', 'unused_by_flow']),
  message: z.string(),
})
export type Finding = z.infer<typeof Finding>

export const SchemaValidation = z.object({
  valid: z.boolean().describe('There are no errors. Warnings stop nothing.'),
  errors: z.array(Finding),
  warnings: z.array(Finding),
  totalTokens: z.int(),
  recommendedTokens: z.int(),
})
export type SchemaValidation = z.infer<typeof SchemaValidation>
