import * as z from 'zod'
import { type AgentDefinition, grantsOf } from '../../agents/index.ts'
import { isPackage } from '../../skills/index.ts'
import { isGranted, SandboxMode, ToolPins } from '../../tools/index.ts'

/** What an agent's definition lets its tools do. */
export const Grants = z.object({
  tools: z.array(z.string()),
  egress: z.array(z.string()),
  sandbox: SandboxMode,
})
export type Grants = z.infer<typeof Grants>

/** The tools behind the grants, as they were when the run began. */
export const Toolkit = z.object({
  builtIns: z.array(z.string()),
  pins: ToolPins,
  /** They are too many to offer, so the model searches for them. */
  isSearched: z.boolean(),
  /** What the model is offered at first. Each step works out its own. */
  offered: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      inputSchema: z.record(z.string(), z.unknown()),
    }),
  ),
})
export type Toolkit = z.infer<typeof Toolkit>

/** Undefined for an agent that has nothing to call. A package may bring scripts. */
export function grantsIn(definition: AgentDefinition): Grants | undefined {
  const { tools, egress } = grantsOf(definition)
  const hasAny = tools.length > 0 || definition.skills.some(isPackage)
  return hasAny && !definition.flow ? { tools, egress, sandbox: definition.sandbox } : undefined
}

/** Whether every edge above a run allows the tool. */
export const isWithin = (toolLimits: string[][] = [], name: string) =>
  toolLimits.every((allowed) => isGranted(allowed, name))
