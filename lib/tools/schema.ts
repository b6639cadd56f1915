import * as z from 'zod'
import { limits } from '../kernel/limits.ts'
import { Usd } from '../money/schema.ts'

export const BuiltInName = z.enum([
  ...(['web_search', 'read_web_page', 'calculate', 'current_date'] as const),
  ...(['list_files', 'read_file', 'write_file', 'shell', 'run_code', 'send_mail'] as const),
])
export type BuiltInName = z.infer<typeof BuiltInName>

export const EntryKind = z.enum(['openapi', 'mcp', 'command'])
export type EntryKind = z.infer<typeof EntryKind>

export const InputSchema = z.record(z.string(), z.unknown()).describe('A JSON Schema of an object.')
export type InputSchema = z.infer<typeof InputSchema>

/** Code that a model may call, as those who grant and govern it see it. */
export const Tool = z.object({
  name: z.string(),
  title: z.string(),
  description: z.string(),
  inputSchema: InputSchema,
  writes: z.boolean().describe('It changes something outside Retinue, so it asks by default.'),
  priceUsd: Usd.nullable().describe('For each call.'),
  entryId: z.string().nullable().describe('Null unless it comes from the registry.'),
})
export type Tool = z.infer<typeof Tool>

/** Whether an agent's scripts, shell and code run, and whether they reach its egress list. */
export const SandboxMode = z.enum(['off', 'offline', 'allow_listed'])
export type SandboxMode = z.infer<typeof SandboxMode>

export const EgressHost = z
  .string()
  .trim()
  .toLowerCase()
  .max(260)
  .regex(
    /^(\*|(\*\.)?[a-z\d-]{1,63}(\.[a-z\d-]{1,63})*(:\d{1,5})?)$/,
    'Give a host alone, such as "api.example.com" or "*.example.com". "*" allows every public host.',
  )

export const Egress = z.array(EgressHost).max(limits.egressHosts)

/** A page that a tool found or read, which an answer may cite. */
const Source = z.object({ title: z.string(), url: z.string() })

export const AreaFile = z.object({ path: z.string(), sizeBytes: z.int() })
export type AreaFile = z.infer<typeof AreaFile>

/** How a call ended. A failure is a result too, in words that tell the model what to do next. */
export const ToolOutput = z.object({
  text: z.string(),
  isError: z.boolean(),
  sources: z.array(Source).optional(),
  files: z.array(AreaFile).optional().describe('Those that the call wrote in the file area.'),
})
export type ToolOutput = z.infer<typeof ToolOutput>
