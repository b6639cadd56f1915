import type { ToolSpec } from '../../models/index.ts'
import { inputSchemaOf, skillToolName } from '../../skills/index.ts'
import type { Snapshot } from '../records/snapshot.ts'

export const delegateToolName = (slug: string) => `delegate__${slug}`

const taskSchema = {
  type: 'object',
  properties: {
    task: { type: 'string', description: 'The whole task, with all the material that it needs.' },
  },
  required: ['task'],
}

/** In a fixed order, which keeps the prompt's prefix cached. */
export const toolsOf = ({ skills, delegates }: Snapshot): ToolSpec[] => [
  ...skills.map((skill) => ({
    name: skillToolName(skill.name),
    description: skill.description,
    inputSchema: inputSchemaOf(skill),
  })),
  ...delegates.map(({ slug, name, description }) => ({
    name: delegateToolName(slug),
    description: `Hands a task to ${name}, who sees nothing else. ${description}`.trim(),
    inputSchema: taskSchema,
  })),
]
