function partsOf(schema) {
  const inner = [...Object.values(schema.properties ?? {}), schema.items ?? [], schema.anyOf ?? []]
  return [schema, ...inner.flat().flatMap(partsOf)]
}

const isOpenObject = (part) => part.type === 'object' && part.additionalProperties !== false

/** Why OpenAI would refuse this `response_format`, if it would. */
export function findResponseFormatFault({ json_schema: { name, schema, strict } }) {
  const invalid = (reason) => `Invalid schema for response_format '${name}': ${reason}`
  if (!/^[\w-]{1,64}$/.test(name ?? '')) return "Invalid 'response_format.json_schema.name'."
  if (schema.type !== 'object') return invalid('schema must be a JSON Schema of type "object".')

  const parts = partsOf(schema)
  if (parts.some(({ type, items }) => type === 'array' && !items)) {
    return invalid('array schema missing items.')
  }
  if (!strict) return
  if (parts.some(isOpenObject)) return invalid("'additionalProperties' must be false.")
  const hasOptional = ({ properties = {}, required = [] }) =>
    Object.keys(properties).some((field) => !required.includes(field))
  if (parts.some(hasOptional)) return invalid("'required' must include every key in properties.")
}

/** Why Bedrock would refuse this `outputConfig`, if it would. */
export function findOutputConfigFault({ textFormat }) {
  const { schema } = textFormat.structure.jsonSchema
  if (typeof schema !== 'string') return 'jsonSchema.schema must be a string.'

  const invalid = (reason) => `output_config.format.schema: ${reason}`
  for (const part of partsOf(JSON.parse(schema))) {
    if (isOpenObject(part)) return invalid("'additionalProperties' must be set to false.")
    const bounds = ['minimum', 'maximum', 'multipleOf', 'minLength', 'maxLength', 'maxItems']
    const bound = bounds.find((keyword) => keyword in part) ?? (part.minItems > 1 && 'minItems')
    if (bound) return invalid(`property '${bound}' is not supported.`)
  }
}
