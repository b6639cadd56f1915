import * as z from 'zod'
import { faultOfValue } from './json-schema.ts'
import { toPortableSchema } from './portable-schema.ts'
import type { Output } from './schema.ts'

type Reading = { value: unknown } | { fault: string }

function jsonSchemaOf({ type, schema }: Output): Record<string, unknown> {
  if (type === 'structured') return { ...schema, type: 'object' }
  if (type === 'boolean') return { type }
  if (schema?.type === 'array') return schema
  // The id keeps the item's references pointing at the item.
  return { type: 'array', items: schema ? { $id: 'item', ...schema } : {} }
}

/** Providers want an object at the top, so a list or a boolean is asked for inside one. */
const Wrapped = z.strictObject({ result: z.boolean().or(z.array(z.unknown())) })

/** What a provider is asked to hold the answer to. Undefined if only the prompt can say it. */
export function providerSchemaOf(output: Output): Record<string, unknown> | undefined {
  if (output.type === 'text') return undefined
  const result = jsonSchemaOf(output)
  const wrapped = { type: 'object', properties: { result }, required: ['result'] }
  return toPortableSchema(output.type === 'structured' ? result : wrapped)
}

function describeForm(output: Output): string {
  switch (output.type) {
    case 'text':
      return ''
    case 'boolean':
      return 'Answer with the one word true or false.'
    case 'structured':
    case 'list': {
      const schema = JSON.stringify(jsonSchemaOf(output))
      return `Answer with JSON alone, valid against this JSON Schema:\n${schema}`
    }
  }
}

/** What the model is told about its answer. Empty for a text of which nothing more is said. */
export function describeOutput(output: Output): string {
  const description = output.description?.trim()
  const content = description ? `What your answer is to be: ${description}` : ''
  return [content, describeForm(output)].filter(Boolean).join('\n\n')
}

function firstJsonOf(candidates: string[]): Reading {
  for (const candidate of candidates) {
    try {
      return { value: JSON.parse(candidate) }
    } catch {}
  }
  return { fault: 'The answer is not valid JSON.' }
}

/** Models wrap JSON in a code fence or a sentence, so each of those is tried in turn. */
function findJson(reply: string, [open, close]: string): Reading {
  const fenced = reply.split('```')[1]?.replace(/^json/i, '')
  const bracketed = reply.slice(reply.indexOf(open ?? ''), reply.lastIndexOf(close ?? '') + 1)
  return firstJsonOf([reply, fenced ?? '', bracketed])
}

function readBoolean(reply: string): Reading {
  const word = /^\W{0,10}(?:json\s)?(true|false|yes|no)\W{0,10}$/i.exec(reply)?.[1]?.toLowerCase()
  if (!word) return { fault: 'The answer is not just true or false.' }
  return { value: word === 'true' || word === 'yes' }
}

/** The typed value in a model's reply, or the fault to tell the model. */
export function readOutput(output: Output, text: string, { isCut = false } = {}): Reading {
  const reply = text.trim()
  if (!reply) return { fault: 'The answer is empty.' }
  if (output.type === 'text') return { value: reply }

  const whole = firstJsonOf([reply])
  // What can be found in the start of an answer may be valid, and still not be all of it.
  if (isCut && 'fault' in whole) {
    return { fault: "The answer was cut off at the model's output cap, so it must be shorter." }
  }
  const wrapped =
    output.type === 'structured' || 'fault' in whole
      ? undefined
      : Wrapped.safeParse(whole.value).data
  if (output.type === 'boolean' && !wrapped) return readBoolean(reply)

  const brackets = output.type === 'list' ? '[]' : '{}'
  const reading = wrapped ? { value: wrapped.result } : findJson(reply, brackets)
  if ('fault' in reading) return reading
  const fault = faultOfValue(jsonSchemaOf(output), reading.value)
  return fault ? { fault } : reading
}
