import * as z from 'zod'
import { limits } from '../kernel/limits.ts'
import { Name } from '../kernel/schema.ts'
import { Language } from '../tools/sandbox/schema.ts'
import { EgressHost } from '../tools/schema.ts'

/** At most 57 characters, so that `skill__<name>` fits a tool name. */
export const SkillName = z
  .string()
  .max(57)
  .regex(
    /^[a-zA-Z][\w-]*(\.[\w-]+)*$/,
    'Use letters, digits, hyphens and underscores, with dots between parts: "review.contract".',
  )

export const Parameter = z.object({
  name: z
    .string()
    .regex(/^[a-zA-Z]\w{0,63}$/, 'Use letters, digits and underscores, starting with a letter.'),
  type: z.enum(['string', 'integer', 'enum', 'boolean', 'document']),
  description: z.string().max(limits.descriptionChars).optional(),
  required: z.boolean().default(false),
  default: z.union([z.string().max(limits.templateChars), z.number(), z.boolean()]).nullish(),
  values: z.array(z.string().min(1).max(200)).max(limits.enumValues).optional(),
})
export type Parameter = z.infer<typeof Parameter>

export const Output = z.object({
  type: z.enum(['text', 'structured', 'list', 'boolean']),
  /** A JSON Schema: of the object, or for a list, of the array or of each item. */
  schema: z.record(z.string(), z.unknown()).optional(),
  description: z.string().max(limits.descriptionChars).optional(),
})
export type Output = z.infer<typeof Output>

export const SkillInput = z.record(z.string(), z.unknown())
export type SkillInput = z.infer<typeof SkillInput>

export const OperationInput = z.object({
  name: SkillName,
  displayName: Name.optional(),
  description: z.string().trim().min(1, 'Say what the skill does.').max(limits.descriptionChars),
  template: z.string().max(limits.templateChars).regex(/\S/, 'Write the prompt.'),
  parameters: z.array(Parameter).max(limits.parametersPerSkill).default([]),
  output: Output.default({ type: 'text' }),
  invocableBy: z.enum(['user', 'agent', 'both']).default('both'),
  model: z.string().max(200).nullish().describe("An offered model's id. By default its agent's."),
  longDocuments: z
    .enum(['parts', 'refuse'])
    .optional()
    .describe("For a document that is longer than the model's context. By default it is refused."),
})
export type OperationInput = z.infer<typeof OperationInput>

/** What every version has, of whichever kind. */
const version = {
  id: z.string(),
  version: z.int().positive(),
  name: SkillName,
  displayName: Name.optional(),
  /** Set as a personal skill is read. It is not stored, since the skill may be promoted. */
  isPersonal: z.boolean().optional(),
}

/** A prompt template with typed parameters and checked output. */
export const Operation = OperationInput.extend({
  ...version,
  kind: z.literal('operation'),
  /** An input that people can try the skill on. */
  sample: SkillInput.optional(),
  /** Shipped code that does the work. The template serves only for input that the code declines. */
  code: z.enum(['to_csv', 'to_table', 'top_n', 'diff']).optional(),
  /** It works best with web search, and is told whether it has it. */
  wantsWebSearch: z.boolean().optional(),
  /** What, in the composer, brings it to the top of the palette. */
  suits: z.array(z.enum(['document', 'table', 'transcript', 'text'])).optional(),
})
export type Operation = z.infer<typeof Operation>

const priorityRule = `Give a whole number from 0 to ${limits.guidancePriority}.`

/** Instructions that stand in the system prompt, under the display name. */
export const Guidance = z.object({
  ...version,
  kind: z.literal('guidance'),
  description: z.string().max(limits.descriptionChars),
  instructions: z
    .string()
    .min(
      limits.guidanceLeastChars,
      `Write at least ${limits.guidanceLeastChars} characters: when to act, what to do and what not to do.`,
    )
    // One end of a range, so it is invalid like the other. `max` would answer that it is too large.
    .refine(
      (text) => z.string().max(limits.guidanceChars).safeParse(text).success,
      `Instructions may have ${limits.guidanceChars} characters at most. Shorten them, or make two skills.`,
    )
    .regex(/\S/, 'Write the instructions.')
    .meta({ maxLength: limits.guidanceChars }),
  priority: z
    .int(priorityRule)
    .min(0, priorityRule)
    .max(limits.guidancePriority, priorityRule)
    .describe('The highest stands first in the prompt.'),
})
export type Guidance = z.infer<typeof Guidance>

/** A package's name is in no tool's, so it may be whatever the Agent Skills format allows. */
export const PackageName = z
  .string()
  .max(64, 'A name has 64 characters at most.')
  .regex(
    /^[a-zA-Z\d][\w-]*(\.[\w-]+)*$/,
    'Use unaccented letters, digits and hyphens, with no spaces: "release-notes".',
  )

/** A setting that each agent with the package gives its own value. */
export const Variable = z.object({
  name: z
    .string()
    .regex(/^[a-zA-Z]\w{0,63}$/, 'Use letters, digits and underscores, starting with a letter.'),
  description: z.string().max(limits.descriptionChars).optional(),
  secret: z.boolean().default(false),
  required: z.boolean().default(false),
  default: z.string().max(limits.variableChars).optional(),
})
export type Variable = z.infer<typeof Variable>

/** A host as an agent lists it, but never all hosts, or all under `.com`. */
const Domain = z
  .string()
  .trim()
  .toLowerCase()
  .refine(
    (host) => EgressHost.safeParse(host).success && !/^\s*\*\.?[^.]*$/.test(host),
    'Give a domain alone, such as "api.example.com" or "*.example.com".',
  )

/** What a package says that it needs. Its SKILL.md holds them. */
export const Declarations = z.object({
  variables: z.array(Variable).max(limits.variablesPerPackage).default([]),
  egress: z.array(Domain).max(limits.domainsPerPackage).default([]),
  tools: z.array(z.string().trim().min(1).max(500)).max(limits.toolsPerPackage).default([]),
  inputs: z.array(Parameter).max(limits.parametersPerSkill).default([]),
})
export type Declarations = z.infer<typeof Declarations>

export const ScriptParameter = Parameter.extend({
  type: z.enum([...Parameter.shape.type.options, 'number']),
  default: Parameter.shape.default.unwrap().unwrap().optional(),
})
export type ScriptParameter = z.infer<typeof ScriptParameter>

/** A file of a package that is a tool, with what its header comment says. */
export const Script = z.object({
  path: z.string(),
  language: Language,
  description: z.string(),
  parameters: z.array(ScriptParameter),
  effect: z.enum(['reads', 'writes']).optional().describe('From `@readonly` or `@writes`.'),
})
export type Script = z.infer<typeof Script>

/** A SKILL.md folder. Its instructions and files are in the blob store until a model asks. */
export const Package = z.object({
  ...version,
  kind: z.literal('package'),
  name: PackageName,
  description: z
    .string()
    .trim()
    .min(1, 'Say what the skill does, and when to use it.')
    .max(limits.packageDescriptionChars),
  ...Declarations.shape,
  scripts: z.array(Script).optional(),
  /** Names its files. Versions and copies that have the same files share it. */
  folderId: z.string(),
})
export type Package = z.infer<typeof Package>

/** One immutable version of a skill. */
export const Skill = z.discriminatedUnion('kind', [Operation, Guidance, Package])
export type Skill = z.infer<typeof Skill>

export const isOperation = <Each extends Skill>(skill: Each): skill is Each & Operation =>
  skill.kind === 'operation'
export const isPackage = (skill: Skill) => skill.kind === 'package'

/** An operation as those who use it see it: without its prompt. */
export const OperationSummary = Operation.omit({ template: true })
export type OperationSummary = z.infer<typeof OperationSummary>

/** Any skill as those who use it see it. */
export const SkillSummary = z.discriminatedUnion('kind', [
  OperationSummary,
  Guidance.omit({ instructions: true }),
  Package,
])
export type SkillSummary = z.infer<typeof SkillSummary>

/** How an agent names the exact version that it uses. A package's rule for names is the widest. */
export const SkillPin = Package.pick({ id: true, name: true, version: true })
export type SkillPin = z.infer<typeof SkillPin>
