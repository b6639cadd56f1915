import { isObject } from '../../json-object.ts'
import type { Spec } from '../document/spec.ts'
import { type Merged, mergeSchema } from './merge-schema.ts'
import { type Plain, plainKeywords } from './plain-keywords.ts'
import type { Part } from './shape.ts'

export type SourcePart = Pick<Part, 'role' | 'name' | 'isRequired'> & { schema: unknown }

/** What one of the spec's schemas says about a request, one level deep. */
export type Outline = Omit<Plain, 'choices'> & { parts: SourcePart[]; isClosed: boolean }

const outlines = new WeakMap<Merged, Outline>()

function partsOf(spec: Spec, { keywords, properties, required }: Merged): SourcePart[] {
  const parts: SourcePart[] = []
  for (const [name, schema] of properties) {
    if (schema === false || mergeSchema(spec, schema).keywords.readOnly === true) continue
    parts.push({ role: 'property', name, isRequired: required.has(name), schema })
  }
  for (const name of required) {
    if (!properties.has(name)) parts.push({ role: 'property', name, isRequired: true, schema: {} })
  }

  // These two apply to what their neighbours leave over, and the neighbours are not kept.
  const { items, additionalProperties: others } = keywords
  if (isObject(items) && !keywords.prefixItems) parts.push({ role: 'items', schema: items })
  if (isObject(others) && Object.keys(others).length > 0 && !keywords.patternProperties) {
    parts.push({ role: 'additionalProperties', schema: others })
  }
  return parts
}

export function outlineOf(spec: Spec, schema: unknown): Outline {
  const merged = mergeSchema(spec, schema)
  const known = outlines.get(merged)
  if (known) return known

  const { choices, ...plain } = plainKeywords(spec, merged)
  const { additionalProperties, patternProperties } = merged.keywords
  const outline: Outline = {
    ...plain,
    parts: [
      ...partsOf(spec, merged),
      ...choices.map((choice) => ({ role: 'choice' as const, schema: choice })),
    ],
    isClosed: additionalProperties === false && !patternProperties,
  }
  outlines.set(merged, outline)
  return outline
}
