import type { ChatModelFunctions, GbnfJsonSchema } from 'node-llama-cpp'
import * as z from 'zod'
import type { ToolSpec } from '../../../lib/models/index.ts'

const Scalar = z.enum(['string', 'number', 'integer', 'boolean', 'null'])

const Scalars = Scalar.or(z.array(Scalar).min(1)).catch('string')

const Schema = z
  .object({
    type: z.unknown(),
    description: z.string(),
    enum: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])),
    oneOf: z.array(z.unknown()),
    anyOf: z.array(z.unknown()),
    items: z.unknown(),
    properties: z.record(z.string(), z.unknown()),
  })
  .partial()
  .catch({})

/**
 * Arguments and outputs are sampled under a grammar, which knows only a part of JSON Schema and grows
 * with every length limit. Shapes are kept; whoever reads the value checks the rest.
 */
export function toGrammarSchema(jsonSchema: unknown): GbnfJsonSchema {
  const { type, description, items, properties, ...schema } = Schema.parse(jsonSchema)
  const choices = schema.oneOf ?? schema.anyOf
  if (schema.enum) return { description, enum: schema.enum }
  if (choices) return { description, oneOf: choices.map(toGrammarSchema) }
  if (type === 'array') return { description, type, items: toGrammarSchema(items) }
  if (type !== 'object') return { description, type: Scalars.parse(type) }
  if (!properties) return { description, type, additionalProperties: true }

  const fields = Object.entries(properties).map(([name, field]) => [name, toGrammarSchema(field)])
  return { description, type, properties: Object.fromEntries(fields) }
}

export function toChatFunctions(tools: ToolSpec[]): ChatModelFunctions | undefined {
  if (tools.length === 0) return undefined
  return Object.fromEntries(
    tools.map(({ name, description, inputSchema }) => [
      name,
      { description, params: toGrammarSchema(inputSchema) },
    ]),
  )
}
