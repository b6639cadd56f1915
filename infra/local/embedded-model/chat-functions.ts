import type { ChatModelFunctions } from 'node-llama-cpp'
import type { ToolSpec } from '../../../lib/models/index.ts'
import { toGrammarSchema } from './grammar-schema.ts'

/** The model would otherwise have to invent every optional argument. Callers drop its nulls. */
export function toChatFunctions(tools: ToolSpec[]): ChatModelFunctions | undefined {
  if (tools.length === 0) return undefined
  return Object.fromEntries(
    tools.map(({ name, description, inputSchema }) => [
      name,
      { description, params: toGrammarSchema(inputSchema, { nullForOmitted: true }) },
    ]),
  )
}
