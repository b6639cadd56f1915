import { type AgentDefinition, takesTask } from '../agents/index.ts'
import { invalidInput, limits, RetinueError } from '../kernel/index.ts'
import { readArguments, type SkillInput } from '../skills/index.ts'
import { heldDocumentIn } from './documents/held-document.ts'
import type { Input } from './records/step.ts'

const excerptChars = 140

function showValue(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value)
  return 'documentId' in value
    ? `the attachment ${value.documentId}`
    : `the document "${heldDocumentIn(value)?.name}"`
}

function showField([name, value]: [string, unknown]) {
  const text = showValue(value)
  return `${name}:${text.includes('\n') ? '\n' : ' '}${text}`
}

/** A task and its typed inputs as one text, for a model or a person. */
export const showBrief = ({ text, input = {} }: Pick<Input, 'text' | 'input'>) =>
  [text, ...Object.entries(input).map(showField)].filter((part) => part.trim()).join('\n\n')

export function excerptOf(text: string): string {
  const line = text
    .slice(0, 8 * excerptChars)
    .replace(/\s+/g, ' ')
    .trim()
  const characters = [...line]
  return characters.length > excerptChars ? `${characters.slice(0, excerptChars).join('')}…` : line
}

export function requireMessageSize(text: string): void {
  if (Buffer.byteLength(text) <= limits.messageBytes) return
  const megabytes = limits.messageBytes / 2 ** 20
  throw new RetinueError('too_large', `A message may be ${megabytes} MB at most. Send less.`)
}

/** Checks a task and typed inputs against the agent or flow, and gives the input of its run. */
export function briefFor(definition: AgentDefinition, text: string, given: SkillInput): Input {
  const signature = { name: definition.name, parameters: definition.inputs }
  const input = Object.fromEntries(readArguments(signature, given))
  const whole = showBrief({ text, input })
  requireMessageSize(whole)

  const brief = definition.flow ? { text, input } : { text: whole }
  if (takesTask(definition) && !brief.text.trim()) {
    throw invalidInput([{ field: 'text', message: 'Write the task.' }])
  }
  return brief
}

export const excerptOfInput = (input: Input) => input.excerpt ?? excerptOf(showBrief(input))
