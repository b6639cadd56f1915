import { isObject } from '../json-object.ts'

export type SchemaNode = Record<string, unknown>

/** The keywords whose values are schemas, or lists of them. */
const holdingSchemas = new Set([
  ...['items', 'prefixItems', 'additionalItems', 'unevaluatedItems', 'contains'],
  ...['additionalProperties', 'unevaluatedProperties', 'propertyNames'],
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'],
])

/** Those whose values give a schema for each name. A name there is no keyword. */
const namingSchemas = new Set(['properties', 'dependentSchemas', '$defs', 'definitions'])

/** A copy in which `change` has been applied to the schema, and then to each that is left in it. */
export function mapSchema(
  schema: SchemaNode,
  change: (node: SchemaNode, depth: number) => SchemaNode,
  depth = 0,
): SchemaNode {
  function below(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(below)
    return isObject(value) ? mapSchema(value, change, depth + 1) : value
  }

  const entries = Object.entries(change(schema, depth)).map(([keyword, value]) => {
    if (holdingSchemas.has(keyword)) return [keyword, below(value)]
    if (!namingSchemas.has(keyword) || !isObject(value)) return [keyword, value]
    const named = Object.entries(value).map(([name, part]) => [name, below(part)])
    return [keyword, Object.fromEntries(named)]
  })
  return Object.fromEntries(entries)
}
