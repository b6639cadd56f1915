import {
  packageFolder,
  type RunnableTool,
  runInArea,
  type SandboxMode,
  type ToolContext,
  type ToolDeps,
} from '../../../tools/index.ts'
import type { Package, Script } from '../../schema.ts'
import { openPackage } from '../folder-store.ts'
import { asSandboxFile } from './sandbox-file.ts'
import { argumentsOfScript, inputSchemaOfScript } from './script-arguments.ts'
import { scriptToolName } from './tool-names.ts'

/** The values that the agent has for the package's variables, and which of them are secret. */
export type OpenVariables = (
  deps: ToolDeps,
  context: ToolContext,
  skill: Package,
) => Promise<{ variables: Record<string, string>; secrets: string[] }>

function mayWrite(skill: Package, { effect }: Script, mode: SandboxMode): boolean {
  if (mode !== 'allow_listed' || skill.egress.length === 0) return false
  return effect ? effect === 'writes' : skill.variables.some(({ secret }) => secret)
}

function toolOf(skill: Package, script: Script, mode: SandboxMode, open: OpenVariables) {
  const writes = mayWrite(skill, script, mode)
  return {
    name: scriptToolName(skill, script),
    title: `${script.path} of ${skill.displayName ?? skill.name}`,
    description: `Runs ${script.path} of the skill ${skill.name}. ${script.description}`.trim(),
    inputSchema: inputSchemaOfScript(script),
    writes,
    priceUsd: null,
    entryId: null,

    async run(deps, context, args) {
      const [{ folder }, opened] = await Promise.all([
        openPackage(deps.blobs, context.actor.tenantId, skill),
        open(deps, context, skill),
      ])
      for (const secret of opened.secrets) context.conceal(secret)
      return runInArea(deps, context, {
        kind: script.language,
        main: `${packageFolder}/${script.path}`,
        files: [...folder].map(asSandboxFile),
        ...argumentsOfScript(script, args),
        ...opened,
        egress: skill.egress,
        onlyReads: !writes,
      })
    },
  } satisfies RunnableTool
}

/** A tool for each script of these packages, or none if the sandbox is off. It reads nothing. */
export function scriptTools(packages: Package[], mode: SandboxMode, open: OpenVariables) {
  if (mode === 'off') return []
  return packages.flatMap((skill): RunnableTool[] =>
    (skill.scripts ?? []).map((script) => toolOf(skill, script, mode, open)),
  )
}
