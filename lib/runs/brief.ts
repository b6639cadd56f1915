import { type AgentDefinition, takesTask } from '../agents/index.ts'
import { invalidInput, limits, RetinueError } from '../kernel/index.ts'
import { readArguments, type SkillInput } from '../skills/index.ts'
import type { Input } from './records/step.ts'

const excerptChars = 140

function showField([name, value]: [string, unknown]) {
  const text = String(value)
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

/** A chat has no form. An agent can ask for what it lacks, and a flow must do with the message. */
export function briefForMessage(definition: AgentDefinition, text: string): Input {
  requireMessageSize(text)
  if (!definition.flow) return { text }

  const firstText = definition.inputs.find(({ type }) => type === 'string' || type === 'document')
  if (takesTask(definition) || !firstText) return briefFor(definition, text, {})
  return briefFor(definition, '', { [firstText.name]: text })
}
