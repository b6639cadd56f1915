import { referencesOf, type Source } from '../../agents/index.ts'
import { limits } from '../../kernel/index.ts'
import {
  filledBytes,
  fillTemplate,
  type Parameter,
  placeholdersOf,
  type SkillInput,
  showOutput,
} from '../../skills/index.ts'
import { heldDocumentIn } from '../documents/held-document.ts'
import { NodeFailure } from './node-failure.ts'

/** All that a reference can start from: `task`, `input`, `error`, and each node's output. */
export type Known = Map<string, unknown>

type Values = Map<string, unknown>

function lookUp(known: Known, reference: string): unknown {
  const [root = '', ...fields] = reference.split('.')
  let value = known.get(root)
  for (const field of fields) {
    if (typeof value !== 'object' || value === null) return undefined
    value = Object.getOwnPropertyDescriptor(value, field)?.value
  }
  return value
}

const isValue = (value: unknown) => value !== undefined && value !== null

/** The first of the source's references that has a value. */
export const referenceIn = (known: Known, source: Source) =>
  referencesOf(source).find((reference) => isValue(lookUp(known, reference)))

export function resolve(known: Known, source: Source): unknown {
  const reference = referenceIn(known, source)
  return reference === undefined ? source.value : lookUp(known, reference)
}

export function resolveAll(known: Known, sources: Record<string, Source>): Values {
  const values = Object.entries(sources).map(
    ([name, source]) => [name, resolve(known, source)] as const,
  )
  return new Map(values.filter(([, value]) => isValue(value)))
}

export function asText(value: unknown): string {
  const held = heldDocumentIn(value)
  if (!held) return isValue(value) ? showOutput(value) : ''
  const detail = `"${held.name}" is an image or too long to be used as text. Map it onto a document input.`
  throw new NodeFailure({ code: 'too_large', detail })
}

export function fill(template: string, values: Values): string {
  const texts = new Map(
    [...placeholdersOf(template)].map((name) => [name, asText(values.get(name))]),
  )
  if (filledBytes(template, texts) <= limits.messageBytes) return fillTemplate(template, texts)

  const megabytes = limits.messageBytes / 2 ** 20
  const detail = `With its inputs, its text is over ${megabytes} MB. Map less onto it.`
  throw new NodeFailure({ code: 'too_large', detail })
}

/** For a text that nobody could act on if it were blank. */
export function fillRequired(template: string, values: Values): string {
  const text = fill(template, values)
  if (text.trim()) return text
  const detail = 'With its inputs, its text is empty. Give them a value to fall back on.'
  throw new NodeFailure({ code: 'invalid_input', detail })
}

/** Anything can be read as text. Other fields get the value as it is, for the callee to check. */
export function typedInput(
  values: Iterable<[string, unknown]>,
  parameters: Parameter[],
): SkillInput {
  const typed = [...values].map(([name, value]) => {
    const type = parameters.find((parameter) => parameter.name === name)?.type
    const held = type === 'document' && heldDocumentIn(value)
    if (held) return [name, { documentId: held.id }]
    const wantsText = type === 'string' || type === 'document' || typeof value === 'object'
    return [name, wantsText ? asText(value) : value]
  })
  return Object.fromEntries(typed)
}
