import * as z from 'zod'
import { type AgentDefinition, grantsOf } from '../../agents/index.ts'
import { isPackage } from '../../skills/index.ts'
import { hostsOfPins, isGranted, SandboxMode, serverOf, ToolPins } from '../../tools/index.ts'

const Granted = z.object({ tools: z.array(z.string()), egress: z.array(z.string()) })

/** What an agent's definition lets its tools do. */
export const Grants = Granted.extend({
  sandbox: SandboxMode,
  /** Where they come from: the agent itself, which has no name here, and each of its packages. */
  sources: z.array(Granted.extend({ name: z.string().optional() })).optional(),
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
  if (!hasAny || definition.flow) return undefined

  const lent = definition.skills.filter(isPackage).map((skill) => ({
    name: skill.name,
    ...grantsOf({ tools: [], egress: [], skills: [skill] }),
  }))
  const sources = [{ tools: definition.tools, egress: definition.egress }, ...lent]
  return { tools, egress, sandbox: definition.sandbox, sources }
}

/** Less the tools and hosts that only a switched-off package brought. */
export function withoutPackages(grants: Grants, switchedOff: string[]): Grants {
  const sources = grants.sources?.filter(({ name }) => !name || !switchedOff.includes(name))
  if (!sources) return grants
  return {
    ...grants,
    tools: grants.tools.filter((name) => sources.some(({ tools }) => tools.includes(name))),
    egress: grants.egress.filter((host) => sources.some(({ egress }) => egress.includes(host))),
  }
}

/** The grants' own hosts, with those of the entries that they still name. */
export function egressOf(grants: Grants | undefined, toolkit: Toolkit | undefined): string[] {
  const servers = new Set(grants?.tools.map(serverOf))
  const pins = toolkit?.pins.filter(({ server }) => servers.has(server)) ?? []
  return [...new Set([...(grants?.egress ?? []), ...hostsOfPins(pins)])]
}

/** Whether every edge above a run allows the tool. */
export const isWithin = (toolLimits: string[][] = [], name: string) =>
  toolLimits.every((allowed) => isGranted(allowed, name))
