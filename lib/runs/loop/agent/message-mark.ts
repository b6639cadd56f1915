import type { Parameter, SkillInput } from '../../../skills/index.ts'

/** Copying a pasted document into a call would be slow and dear, and could pass the output cap. */
export const messageMark = '@message'

/** A model's arguments, with the message in the place of each document that is only the mark. */
export function withMessage(message: string, parameters: Parameter[], args: SkillInput) {
  const marked = parameters.filter(
    ({ name, type }) => type === 'document' && args[name] === messageMark,
  )
  return { ...args, ...Object.fromEntries(marked.map(({ name }) => [name, message])) }
}
