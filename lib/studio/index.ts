export { TrySkillInput } from './trials/schema.ts'
export { trySkill } from './trials/try-skill.ts'
