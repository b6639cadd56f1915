import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { exactly, Id, Name } from '../../kernel/schema.ts'

const holderIds = z
  .array(Id)
  .max(limits.tagAssignments)
  .describe('The teams, people, keys and agents that have the tag. Each has one tag at most.')

export const CreateTagInput = exactly({ name: Name, holderIds: holderIds.optional() })
export type CreateTagInput = z.infer<typeof CreateTagInput>

export const EditTagInput = exactly({ name: Name, holderIds, revision: z.int() }).partial()
export type EditTagInput = z.infer<typeof EditTagInput>

export const Tag = z.object({
  id: z.string(),
  name: z.string(),
  holderIds: z.array(z.string()).optional().describe('Only finance is shown these.'),
  revision: z.int(),
})
export type Tag = z.infer<typeof Tag>

/** On a request that starts work. */
export const costTag = Name.optional().describe(
  'The name or id of a cost-centre tag, for this work and all that it starts.',
)
