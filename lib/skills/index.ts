export { checkAssertions } from './cases/check-assertions.ts'
export { checkOperation, parameterFaults } from './check-operation.ts'
export { fillPrompt } from './fill-prompt.ts'
export {
  Combination,
  GuidanceTemplate,
  TemplatesQuery,
} from './guidance/schema.ts'
export { guidanceInPromptOrder, guidanceSectionsOf } from './guidance/sections.ts'
export { listGuidanceCombinations, listGuidanceTemplates } from './guidance/templates.ts'
export { describeOutput, readOutput } from './output.ts'
export { inputSchemaOf, readArguments } from './parameters.ts'
export { placeholdersOf } from './placeholders/schema.ts'
export {
  isOperation,
  isPackage,
  Operation,
  OperationSummary,
  Package,
  Parameter,
  Skill,
  SkillInput,
  SkillPin,
  SkillSummary,
} from './schema.ts'
export { shippedCasesOf, shippedSkills } from './shipped/index.ts'
export { showOutput } from './show-output.ts'
export { loadSkills, putSkillVersion } from './store.ts'
export { filledBytes, fillTemplate } from './template.ts'
export { skillToolName } from './tool-name.ts'
