import * as z from 'zod'
import { type FieldError, Id, invalidInput } from '../kernel/index.ts'
import type { Operation, Parameter, SkillInput } from './schema.ts'

const Document = z.union(
  [
    z.string(),
    z.object({ text: z.string() }).transform(({ text }) => text),
    z.object({ documentId: Id }),
  ],
  { error: 'Give the document as {"text": "…"} or {"documentId": "…"}.' },
)

/** An uploaded document stays a reference until a run is planned. */
export type Argument = string | number | boolean | { documentId: string }

export function schemaOf(parameter: Parameter): z.ZodType<Argument> {
  switch (parameter.type) {
    case 'string':
      return z.string('Give text.')
    case 'integer':
      return z.int('Give a whole number.')
    case 'boolean':
      return z.boolean('Give true or false.')
    case 'enum':
      return z.enum(parameter.values ?? [], `Give one of: ${parameter.values?.join(', ')}.`)
    case 'document':
      return Document
  }
}

type Signature = Pick<Operation, 'name' | 'parameters'>

/** The values given and the defaults, with pasted documents as text. Reports every fault. */
export function readArguments(skill: Signature, input: SkillInput) {
  const given = new Map(Object.entries(input))
  const values = new Map<string, Argument>()
  const faults: FieldError[] = []

  for (const parameter of skill.parameters) {
    const field = `input.${parameter.name}`
    const raw = given.get(parameter.name) ?? parameter.default ?? undefined
    given.delete(parameter.name)

    const parsed = schemaOf(parameter).optional().safeParse(raw)
    const isBlank = typeof parsed.data !== 'object' && !String(parsed.data ?? '').trim()
    if (!parsed.success) faults.push({ field, message: parsed.error.issues[0]?.message ?? '' })
    else if (parameter.required && isBlank) faults.push({ field, message: 'This is required.' })
    else if (parsed.data !== undefined) values.set(parameter.name, parsed.data)
  }

  const known = skill.parameters.map(({ name }) => name).join(', ') || 'none'
  for (const name of given.keys()) {
    const message = `${skill.name} has no such parameter. It takes: ${known}.`
    faults.push({ field: `input.${name.slice(0, 64)}`, message })
  }
  if (faults.length > 0) throw invalidInput(faults)
  return values
}

/** The ids of the uploaded documents among the arguments, by parameter. */
export const documentIdsIn = (values: Map<string, Argument>) =>
  new Map(
    [...values].flatMap(([name, value]) =>
      typeof value === 'object' ? [[name, value.documentId] as const] : [],
    ),
  )

const jsonTypes = {
  string: 'string',
  document: 'string',
  enum: 'string',
  integer: 'integer',
  boolean: 'boolean',
}

/** The parameters as a tool's JSON Schema. A model passes a document as text, or by its id. */
export function inputSchemaOf({
  parameters,
}: Pick<Operation, 'parameters'>): Record<string, unknown> {
  const properties = parameters.map((parameter) => [
    parameter.name,
    {
      type: jsonTypes[parameter.type],
      description: parameter.description,
      enum: parameter.type === 'enum' ? parameter.values : undefined,
      default: parameter.default ?? undefined,
    },
  ])
  const required = parameters.filter((p) => p.required && (p.default ?? null) === null)
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    required: required.map(({ name }) => name),
  }
}
