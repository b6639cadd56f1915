/** The one name that everyone's personal skills are booked under. */
export const personalSkills = '_personal_skills'

/** A name or a label from a report, as people read it. Addresses keep the name. */
export const skillLabel = (label: string) =>
  label.startsWith(personalSkills) ? 'Personal skills' : label

/** The same within a sentence, such as "the budget of the skill …". */
export const withSkillLabel = (sentence: string) =>
  sentence.replace(`the skill ${personalSkills}`, 'personal skills')
