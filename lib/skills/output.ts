import { faultOfValue } from './json-schema.ts'
import type { Output } from './schema.ts'

type Reading = { value: unknown } | { fault: string }

function jsonSchemaOf({ type, schema }: Output): Record<string, unknown> {
  if (type === 'structured') return { ...schema, type: 'object' }
  if (schema?.type === 'array') return schema
  // The id keeps the item's references pointing at the item.
  return { type: 'array', items: schema ? { $id: 'item', ...schema } : {} }
}

/** What the model is told about the form of its answer. Empty for text. */
export function describeOutput(output: Output): string {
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

/** Models wrap JSON in a code fence or a sentence, so each of those is tried in turn. */
function findJson(reply: string, [open, close]: string): Reading {
  const fenced = reply.split('```')[1]?.replace(/^json/i, '')
  const bracketed = reply.slice(reply.indexOf(open ?? ''), reply.lastIndexOf(close ?? '') + 1)
  for (const candidate of [reply, fenced ?? '', bracketed]) {
    try {
      return { value: JSON.parse(candidate) }
    } catch {}
  }
  return { fault: 'The answer is not valid JSON.' }
}

function readBoolean(reply: string): Reading {
  const word = /^\W{0,10}(?:json\s)?(true|false|yes|no)\W{0,10}$/i.exec(reply)?.[1]?.toLowerCase()
  if (!word) return { fault: 'The answer is not just true or false.' }
  return { value: word === 'true' || word === 'yes' }
}

/** The typed value in a model's reply, or the fault to tell the model. */
export function readOutput(output: Output, text: string): Reading {
  const reply = text.trim()
  if (!reply) return { fault: 'The answer is empty.' }
  if (output.type === 'text') return { value: reply }
  if (output.type === 'boolean') return readBoolean(reply)

  const reading = findJson(reply, output.type === 'list' ? '[]' : '{}')
  if ('fault' in reading) return reading
  const fault = faultOfValue(jsonSchemaOf(output), reading.value)
  return fault ? { fault } : reading
}
