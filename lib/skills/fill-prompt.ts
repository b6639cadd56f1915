import { limits, RetinueError } from '../kernel/index.ts'
import { readArguments } from './parameters.ts'
import type { Operation, SkillInput } from './schema.ts'
import { filledBytes, fillTemplate } from './template.ts'

/** Checks the input and gives the prompt, so that bad input is refused before anything is spent. */
export function fillPrompt(skill: Operation, input: SkillInput): string {
  const given = [...readArguments(skill, input)]
  const values = new Map(given.map(([name, value]) => [name, String(value)]))
  if (filledBytes(skill.template, values) > limits.messageBytes) {
    const megabytes = limits.messageBytes / 2 ** 20
    throw new RetinueError(
      'too_large',
      `A skill's prompt may be ${megabytes} MB at most. Send less.`,
    )
  }

  const prompt = fillTemplate(skill.template, values)
  if (!prompt.trim()) {
    throw new RetinueError('invalid_input', 'With this input the prompt is empty. Fill it in.')
  }
  return prompt
}
