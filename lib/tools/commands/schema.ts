import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'

const Identifier = z
  .string()
  .regex(/^[A-Za-z]\w{0,39}$/, 'Begin with a letter, and use up to 40 letters, digits and "_".')

const Word = z
  .string()
  .max(limits.commandArgumentChars)
  .refine((text) => !text.includes('\0'), 'Remove the NUL character.')

const ProgramName = z
  .string()
  .regex(/^\w[\w.+-]{0,63}$/, 'Give the name of a program that the operator allows.')

export const Program = z.object({ name: ProgramName })
export type Program = z.infer<typeof Program>

export const CommandParameter = z
  .object({
    name: Identifier,
    type: z.enum(['string', 'integer', 'number', 'boolean', 'enum']).default('string'),
    description: z.string().max(limits.descriptionChars).default(''),
    required: z.boolean().default(true),
    values: z.array(Word.min(1)).max(limits.enumValues).optional().describe('Those of an enum.'),
  })
  .refine(({ type, values }) => type !== 'enum' || values?.length, {
    path: ['values'],
    error: 'List the values that it may take.',
  })
export type CommandParameter = z.infer<typeof CommandParameter>

const Flag = z
  .string()
  .regex(/^--?\w[\w.-]{0,63}=?$/, 'Write a flag such as "-n", "--limit" or "--limit=".')
  .describe(
    'Goes before the value, and is left out with it. One that ends in "=" is joined to the value. A boolean gives its flag alone, when true.',
  )

export const CommandArgument = z.union([
  z.strictObject({ word: Word }),
  z.strictObject({ parameter: Identifier, flag: Flag.optional() }),
])
export type CommandArgument = z.infer<typeof CommandArgument>

/** How an operation's arguments become the program's. */
export const CommandBinding = z.object({
  parameters: z.array(CommandParameter).max(limits.parametersPerSkill).default([]),
  arguments: z.array(CommandArgument).max(limits.argumentsPerCommand).default([]),
  stdin: Identifier.optional().describe('The parameter whose value is the standard input.'),
})
export type CommandBinding = z.infer<typeof CommandBinding>

const repeated = (names: string[]) => names.find((name, index) => names.indexOf(name) !== index)

function faultOfBinding({ parameters, arguments: list, stdin }: CommandBinding) {
  const names = parameters.map(({ name }) => name)
  const placed = list.filter((argument) => 'parameter' in argument)
  const used = [...placed.map(({ parameter }) => parameter), ...(stdin ? [stdin] : [])]

  const twice = repeated(names)
  if (twice) return `Two parameters are named "${twice}". Rename one.`
  const unknown = used.find((name) => !names.includes(name))
  if (unknown) return `No parameter is named "${unknown}". Add it, or remove its argument.`
  const unused = names.find((name) => !used.includes(name))
  if (unused) return `Nothing uses the parameter "${unused}". Add an argument for it, or remove it.`
  return undefined
}

export const CommandOperation = z
  .object({
    name: Identifier,
    description: z.string().trim().min(1, 'Say what it does.').max(limits.descriptionChars),
    writes: z.boolean().default(true),
    ...CommandBinding.shape,
  })
  .superRefine((operation, context) => {
    const message = faultOfBinding(operation)
    if (message) context.addIssue({ code: 'custom', path: ['parameters'], message })
  })
export type CommandOperation = z.infer<typeof CommandOperation>

/** Variables that make a loader, a shell or an interpreter run other code than the program's. */
const steering = [
  /^(LD_|DYLD_|BASH|NODE_|NPM_CONFIG_|PYTHON|PERL|RUBY|GEM_|LUA_|PHP|GLIBC_|MALLOC_|XDG_|OPENSSL_)/i,
  /^(_?JAVA_|JDK_|DOTNET_|CORECLR_|COMPLUS_|GCONV_|GIT_(SSH|CONFIG|EXEC|EXTERNAL|PROXY|TEMPLATE|DIR))/i,
  /^(ENV|IFS|PS4|SHELL|SHELLOPTS|PROMPT_COMMAND|ZDOTDIR|TMPDIR|TEMP|TMP|VISUAL|BROWSER|COMSPEC)$/i,
  /^(LESSOPEN|LESSCLOSE|HOSTALIASES|PATHEXT|GOFLAGS|TAR_OPTIONS|KUBECONFIG|AWS_CONFIG_FILE)$/i,
  /(PATH|HOME|PAGER|EDITOR|ASKPASS)$/i,
]

export const CommandVariable = z.object({
  name: z
    .string()
    .regex(/^[A-Za-z_]\w{0,63}$/, 'Use up to 64 letters, digits and "_", and no digit first.')
    .refine(
      (name) => !steering.some((pattern) => pattern.test(name)),
      'This variable could make the program run other code, so it cannot be set.',
    ),
  secret: z.boolean().default(false),
  value: Word.max(limits.variableChars)
    .optional()
    .describe("A secret's is never returned. Leave it out to keep the one that is stored."),
})
export type CommandVariable = z.infer<typeof CommandVariable>

const namedOnce = (items: { name: string }[]) => !repeated(items.map(({ name }) => name))

/** What an admin gives for an entry of the kind `command`, beside its kind and name. */
export const CommandEntryInput = z.object({
  program: ProgramName,
  operations: z
    .array(CommandOperation)
    .min(1, 'Add an operation.')
    .max(limits.operationsPerCommand)
    .refine(namedOnce, 'Two operations have the same name. Rename one.'),
  variables: z
    .array(CommandVariable)
    .max(limits.variablesPerPackage)
    .refine(namedOnce, 'Two variables have the same name. Remove one.')
    .default([]),
})
export type CommandEntryInput = z.infer<typeof CommandEntryInput>

/** A variable as an entry keeps it: the value of a secret one is sealed. */
export const StoredVariable = z.object({ name: z.string(), secret: z.boolean(), value: z.string() })
export type StoredVariable = z.infer<typeof StoredVariable>
