export type Schema = Record<string, unknown>

/** `true`, and whatever else is not an object, allows any value. */
export const asSchema = (value: unknown): Schema =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Schema) : {}

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

export const asText = (value: unknown) => (typeof value === 'string' ? value : undefined)

export const isPlain = (value: unknown) => ['string', 'number', 'boolean'].includes(typeof value)

function stepsOf(reference: string) {
  const decode = (step: string) => {
    try {
      return decodeURIComponent(step)
    } catch {
      return step
    }
  }
  const steps = reference.split('/').slice(1)
  return steps.map((step) => decode(step).replaceAll('~1', '/').replaceAll('~0', '~'))
}

/** The name under which a referenced schema is defined. */
export const nameOfReference = (schema: unknown) =>
  stepsOf(asText(asSchema(schema).$ref) ?? '').at(-1)

function follow(reference: string, root: Schema): unknown {
  let found: unknown = root
  for (const step of stepsOf(reference)) {
    found = Array.isArray(found) ? found[Number(step)] : asSchema(found)[step]
  }
  return found
}

/** Both apply. Where they disagree on anything but their fields, the second has the last word. */
function merge(first: Schema, second: Schema): Schema {
  const merged = { ...first, ...second }
  if (first.required && second.required) {
    merged.required = [...asList(first.required), ...asList(second.required)]
  }
  if (first.properties && second.properties) {
    const properties = new Map(Object.entries(asSchema(first.properties)))
    for (const [name, schema] of Object.entries(asSchema(second.properties))) {
      const before = properties.get(name)
      properties.set(name, before === undefined ? schema : { allOf: [before, schema] })
    }
    merged.properties = Object.fromEntries(properties)
  }
  return merged
}

/** One level of a schema with its `$ref` and `allOf` folded in. What it holds stays unresolved. */
export function flattenSchema(schema: unknown, root: Schema, seen = new Set<string>()): Schema {
  const { $ref, allOf, ...own } = asSchema(schema)
  const parts = [...asList(allOf)]
  if (typeof $ref === 'string' && !seen.has($ref)) {
    seen.add($ref)
    parts.unshift(follow($ref, root))
  }
  return [...parts.map((part) => flattenSchema(part, root, seen)), own].reduce(merge)
}
