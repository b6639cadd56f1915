import * as z from 'zod'
import { BuiltInName, EntryKind, Tool } from '../../schema.ts'

export const separator = '__'

/** The grant of all of an entry's tools, those to come included. */
export const wildcardOf = (server: string) => `${server}${separator}*`

/** Undefined unless the name has the shape `<server>__<operation>` or `<server>__*`. */
export function serverOf(name: string): string | undefined {
  const at = name.indexOf(separator)
  const isShaped = at > 0 && at + separator.length < name.length && /^[\w.*-]+$/.test(name)
  return isShaped ? name.slice(0, at) : undefined
}

const isBuiltIn = (name: string) => BuiltInName.safeParse(name).success

/** Whether the grants hold the tool, by its name or by its entry's wildcard. */
export function isGranted(grants: string[], name: string): boolean {
  const server = serverOf(name)
  return grants.includes(name) || (server !== undefined && grants.includes(wildcardOf(server)))
}

/**
 * Whether a word of a package's `allowed-tools` means one of Retinue's tools. The rest are for
 * other products: `Read`, `Bash(git:*)`, and `mcp__<server>__<tool>` with its three parts.
 */
export const isDependency = (word: string) =>
  isBuiltIn(word) || (serverOf(word) !== undefined && !/^mcp__.+__/.test(word))

export const ToolSummary = Tool.omit({ inputSchema: true })
export type ToolSummary = z.infer<typeof ToolSummary>

/** The built-in tools, or those of one entry. */
export const ToolGroup = z.object({
  entryId: z.string().nullable(),
  name: z.string(),
  kind: z.enum(['built_in', ...EntryKind.options]),
  wildcard: z.string().nullable().describe('The grant of all of its tools.'),
  host: z.string().nullable().describe("It joins the agent's egress list."),
  token: z
    .enum(['none', 'optional', 'required'])
    .describe("Whether an agent needs its own. `optional`: it can use the entry's."),
  toolCount: z.int().describe('Of all that can be granted, whatever the search.'),
  tools: z.array(ToolSummary),
})
export type ToolGroup = z.infer<typeof ToolGroup>

/** The registry's tools as a run's snapshot fixes them. */
export const ToolPins = z.array(
  z.object({
    entryId: z.string(),
    server: z.string(),
    host: z.string().nullable(),
    /** Of the entry's operations as they were. */
    hash: z.string(),
    /** Null for all of them. */
    names: z.array(z.string()).nullable(),
  }),
)
export type ToolPins = z.infer<typeof ToolPins>
