import { limits, RetinueError } from '../kernel/index.ts'
import { readArguments } from './parameters.ts'
import type { Operation, SkillInput } from './schema.ts'
import { filledBytes, fillTemplate } from './template.ts'

/**
 * Checks the input, and gives the text for each placeholder. An uploaded document has only a
 * stand-in here, as the limit on messages is not for it.
 */
export function placeholderTextsOf(skill: Operation, input: SkillInput): Map<string, string> {
  const given = [...readArguments(skill, input)]
  const texts = new Map(
    given.map(([name, value]) => [name, typeof value === 'object' ? '(document)' : String(value)]),
  )
  if (filledBytes(skill.template, texts) > limits.messageBytes) {
    const megabytes = limits.messageBytes / 2 ** 20
    throw new RetinueError(
      'too_large',
      `A skill's prompt may be ${megabytes} MB at most. Send less, or upload a long text as a document.`,
    )
  }
  if (!fillTemplate(skill.template, texts).trim()) {
    throw new RetinueError('invalid_input', 'With this input the prompt is empty. Fill it in.')
  }
  return texts
}
