import * as z from 'zod'
import { exactly, Id } from '../../kernel/schema.ts'
import { OperationInput, SkillInput } from '../../skills/schema.ts'

export const TrySkillInput = exactly({
  skill: OperationInput.optional().describe('An operation that need not be saved.'),
  skillId: Id.optional(),
  version: z.int().positive().optional().describe('Of the saved skill. By default its latest.'),
  input: SkillInput.default({}).describe('For guidance or a package, `message`.'),
  model: z.string().min(1).max(200).nullish().describe("By default the skill's, or the agent's."),
  agentId: Id.optional().describe('The agent that it is tried on. By default the Chat Agent.'),
}).refine(({ skill, skillId }) => (skill === undefined) !== (skillId === undefined), {
  path: ['skill'],
  error: 'Give either an operation or the skillId of a saved skill.',
})
export type TrySkillInput = z.infer<typeof TrySkillInput>
