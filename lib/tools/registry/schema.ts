import * as z from 'zod'
import { limits } from '../../kernel/limits.ts'
import { Name, Timestamp } from '../../kernel/schema.ts'
import { CommandEntryInput } from '../commands/schema.ts'
import { McpAuth } from '../mcp/schema.ts'
import { ApiAuth } from '../openapi/schema.ts'
import { Credential, CredentialInput, Token } from './credentials/schema.ts'
import { ChangeSummary } from './operations/schema.ts'

function faultOfAddress(text: string) {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    return 'Give a whole address, such as https://api.example.com/v1.'
  }
  const { username, password, hostname } = new URL(text)
  if (username || password) return 'Take the user name and password out, and give them as a token.'
  return /[{}*]/.test(hostname) ? 'Give one host, with nothing left to fill in.' : undefined
}

const Address = z
  .string()
  .trim()
  .max(2000)
  .superRefine((text, context) => {
    const message = faultOfAddress(text)
    if (message) context.addIssue({ code: 'custom', message })
  })

export const BaseUrl = Address.refine(
  (text) => !/[?#]/.test(text),
  'A base URL ends before any "?" or "#". A key in the query is a token: choose that way to sign in.',
)

/** A spec, given in one of two ways. */
export const SpecInput = z
  .object({
    spec: z.string().describe('The OpenAPI document, as JSON or YAML text.'),
    specUrl: Address.describe('Where to fetch it from, in place of `spec`.'),
    specToken: Token.describe('A bearer token for that one fetch. It is never stored.'),
  })
  .partial()
export type SpecInput = z.infer<typeof SpecInput>

const description = z.string().trim().max(limits.descriptionChars)
const named = { name: Name, description: description.optional() }
const revision = z.int().nonnegative().optional()

export const RegisterInput = z.discriminatedUnion(
  'kind',
  [
    SpecInput.extend({
      kind: z.literal('openapi'),
      ...named,
      baseUrl: BaseUrl.optional().describe("By default the spec's own."),
      auth: ApiAuth.default({ type: 'none' }).describe('Each agent is given its own token.'),
    }),
    CredentialInput.partial().extend({
      kind: z.literal('mcp'),
      ...named,
      url: Address,
      auth: McpAuth.optional().describe('By default `token` if one is given, or else `none`.'),
    }),
    CommandEntryInput.extend({ kind: z.literal('command'), ...named }),
  ],
  { error: 'Choose one of: openapi, mcp, command.' },
)
export type RegisterInput = z.infer<typeof RegisterInput>

/** What is left out stays as it is. A new address or way to sign in discards every token. */
export const EditEntryInput = z
  .object({
    name: Name.describe('Its `server` never changes, as grants and rules hold it.'),
    description,
    baseUrl: BaseUrl,
    url: Address,
    auth: z.union([ApiAuth, McpAuth]),
    ...CredentialInput.shape,
    program: CommandEntryInput.shape.program,
    operations: CommandEntryInput.shape.operations,
    variables: CommandEntryInput.shape.variables.unwrap(),
    revision,
  })
  .partial()
export type EditEntryInput = z.infer<typeof EditEntryInput>

/** An MCP server takes none of it. An API with no spec given is fetched again from its `specUrl`. */
export const RefreshInput = SpecInput.extend({
  dryRun: z.boolean().optional().describe('For an API: show the changes, and save nothing.'),
  revision,
})
export type RefreshInput = z.infer<typeof RefreshInput>

export const ApiSource = z.object({
  kind: z.literal('openapi'),
  baseUrl: z.string(),
  auth: ApiAuth,
  specUrl: z.string().nullable().describe('Kept unless it has a query, which may be a secret.'),
})

export const McpSource = z.object({
  kind: z.literal('mcp'),
  url: z.string().describe('Builders are shown its origin alone, as the rest may be a secret.'),
  auth: McpAuth,
})

export const CommandSource = CommandEntryInput.extend({ kind: z.literal('command') })

const common = {
  id: z.string(),
  name: z.string(),
  server: z.string().describe('Its tools are named `<server>__<operation>`.'),
  description: z.string(),
  host: z.string().nullable(),
  operationCount: z.int(),
  pendingCount: z.int().describe("An MCP server's changes that wait for a review."),
  credential: Credential.nullable().describe("An MCP server's own token or connection."),
  checkedAt: Timestamp.nullable().describe('When its operations were last read.'),
  checkError: z.string().nullable().describe('Why the last attempt to read them failed.'),
  createdAt: Timestamp,
  revision: z.int(),
}

const entryWith = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.discriminatedUnion('kind', [
    ApiSource.extend(shape),
    McpSource.extend(shape),
    CommandSource.extend(shape),
  ])

export const Entry = entryWith(common)
export type Entry = z.infer<typeof Entry>

/** The reply to a registration, an edit or a refresh. */
export const SavedEntry = entryWith({
  ...common,
  warnings: z.array(z.string()),
  changes: z.array(ChangeSummary).describe("An MCP server's wait for a review."),
})
export type SavedEntry = z.infer<typeof SavedEntry>

export const SpecPreview = z.object({
  title: z.string(),
  baseUrl: z.string().nullable(),
  auth: ApiAuth.nullable().describe('How the spec says to sign in.'),
  operationCount: z.int(),
  operations: z.array(z.object({ key: z.string(), title: z.string(), writes: z.boolean() })),
  warnings: z.array(z.string()),
})
export type SpecPreview = z.infer<typeof SpecPreview>
