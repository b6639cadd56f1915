import { fillTemplate, placeholderTextsOf } from '../../lib/skills/index.ts'

/** An operation's prompt for an input without uploads. */
export const fillPrompt = (skill, input) =>
  fillTemplate(skill.template, placeholderTextsOf(skill, input))
