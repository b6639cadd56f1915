import * as z from 'zod'
import { parseInput } from '../../../kernel/index.ts'
import type { ToolArguments } from '../../../tools/index.ts'
import type { Script, ScriptParameter } from '../../schema.ts'

/** What a script takes whose header names no parameters. */
const Untyped = z.object({
  args: z
    .array(z.string())
    .optional()
    .describe(
      "Its command-line arguments, if it takes any. A relative path is among the conversation's files, and the skill's own are under /package.",
    ),
  stdin: z.string().optional().describe('Its standard input, if it reads any.'),
})

const propertyOf = ({ type, values, description, default: usual }: ScriptParameter) => ({
  type: type === 'enum' || type === 'document' ? 'string' : type,
  ...(values && { enum: values }),
  ...(description && { description }),
  ...(usual !== undefined && { default: usual }),
})

export function inputSchemaOfScript({ parameters }: Script): Record<string, unknown> {
  if (parameters.length === 0) {
    const { $schema: _, ...schema } = z.toJSONSchema(Untyped)
    return schema
  }
  return {
    type: 'object',
    properties: Object.fromEntries(parameters.map((each) => [each.name, propertyOf(each)])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  }
}

/** Typed values come twice: in the header's order as arguments, and as one JSON object on standard input. */
export function argumentsOfScript({ parameters }: Script, given: ToolArguments) {
  if (parameters.length === 0) {
    const { args = [], stdin = '' } = parseInput(Untyped, given)
    return { args, stdin }
  }
  const byName = new Map(Object.entries(given))
  const values = parameters.map(({ name, default: usual }) => [name, byName.get(name) ?? usual])
  return {
    args: values.map(([, value]) => String(value ?? '')),
    stdin: JSON.stringify(Object.fromEntries(values)),
  }
}
