import { personalSkillsName } from '../../lib/money/schema.ts'

/** A name or a label from a report, as people read it. Addresses keep the name. */
export const skillLabel = (label: string) =>
  label.startsWith(personalSkillsName) ? 'Personal skills' : label

/** The same within a sentence, such as "the budget of the skill …". */
export const withSkillLabel = (sentence: string) =>
  sentence.replace(`the skill ${personalSkillsName}`, 'personal skills')
