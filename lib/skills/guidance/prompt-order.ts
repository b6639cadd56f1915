import type { Skill } from '../schema.ts'

/** The guidance among these skills, the highest priority first. Equals keep their order. */
export const guidanceInPromptOrder = (skills: Skill[]) =>
  skills
    .filter((skill) => skill.kind === 'guidance')
    .toSorted((one, other) => other.priority - one.priority)
