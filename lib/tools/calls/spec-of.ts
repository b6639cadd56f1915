import type { ToolSpec } from '../../models/index.ts'
import type { Tool } from '../schema.ts'
import { mapSchema, type SchemaNode } from './map-schema.ts'
import { aliasOf, topLevelOf } from './top-level.ts'

const mostDescriptionChars = 1024
const mostSchemaBytes = 8 * 1024
const depthsToTry = [6, 4, 3, 2, 1]

/** Servers that turn a schema into a grammar refuse most patterns, so a model reads them as prose. */
function portable(node: SchemaNode): SchemaNode {
  const { $schema, $id, $comment, pattern, patternProperties, ...kept } = node
  if (typeof pattern === 'string') {
    kept.description = `${kept.description ?? ''} It must match ${pattern}`.trim()
  }
  if (patternProperties) delete kept.additionalProperties
  // OpenAI refuses a list that does not say what it holds.
  if ([kept.type].flat().includes('array')) kept.items ??= {}
  return kept
}

function cutBelow(mostDepth: number) {
  return (node: SchemaNode, depth: number): SchemaNode => {
    const { $ref, $defs, definitions, examples, description, ...kept } = node
    const brief = typeof description === 'string' && {
      description: description.slice(0, 40 * mostDepth),
    }
    return portable(depth < mostDepth ? { ...kept, ...brief } : { type: kept.type, ...brief })
  }
}

const fits = (schema: SchemaNode) => Buffer.byteLength(JSON.stringify(schema)) <= mostSchemaBytes

/** Providers take only a plain object at the top: no alternatives and no reference. */
function asPlainObject(schema: SchemaNode): SchemaNode {
  const { properties, required } = topLevelOf(schema)
  const { $defs, definitions, additionalProperties, patternProperties } = schema
  return {
    type: 'object',
    properties: Object.fromEntries([...properties].map(([name, part]) => [aliasOf(name), part])),
    ...(required.length > 0 && { required: required.map(aliasOf) }),
    ...(additionalProperties !== undefined && !patternProperties && { additionalProperties }),
    ...($defs !== undefined && { $defs }),
    ...(definitions !== undefined && { definitions }),
  }
}

/** A vast schema loses its inner levels. A call is still checked against all of it. */
function shownSchema(schema: SchemaNode): SchemaNode {
  const whole = mapSchema(asPlainObject(schema), portable)
  let shown = whole
  for (const depth of depthsToTry) {
    if (fits(shown)) break
    shown = mapSchema(whole, cutBelow(depth))
  }
  return shown
}

/** A tool as a model is offered it, in a form that every provider takes. */
export const specOf = ({ name, title, description, inputSchema }: Tool): ToolSpec => ({
  name,
  description: (description.trim() || title.trim() || name).slice(0, mostDescriptionChars),
  inputSchema: shownSchema(inputSchema),
})
