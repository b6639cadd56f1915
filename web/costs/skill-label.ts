import { personalSkillsName } from '../../lib/money/schema.ts'

export { skillLabel } from '../../lib/money/schema.ts'

/** A skill's label within a sentence, such as "the budget of the skill …". */
export const withSkillLabel = (sentence: string) =>
  sentence.replace(`the skill ${personalSkillsName}`, 'personal skills')
