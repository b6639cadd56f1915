import { findScripts, type Package, scriptToolName } from '../../../../skills/index.ts'
import { isGranted } from '../../../../tools/index.ts'

/** What the run has, of the things that a package may count on. */
export type Means = { toolNames: string[]; isOnline: boolean }

function describeScripts(skill: Package, folder: Map<string, Uint8Array>, { toolNames }: Means) {
  const { scripts = [], unrunnable } = findScripts(folder)
  const named = scripts.map((script) => ({ ...script, tool: scriptToolName(skill, script) }))
  const offered = named.filter(({ tool }) => toolNames.includes(tool))
  const withheld = named.filter(({ tool }) => !toolNames.includes(tool)).map(({ path }) => path)
  return [
    ...offered.map(({ path, tool }) => `To run ${path}, call the tool ${tool}.`),
    withheld.length > 0 && `You cannot run ${withheld.join(', ')} here.`,
    unrunnable.length > 0 &&
      `Only JavaScript and shell scripts run, so you can read but not run ${unrunnable.join(', ')}.`,
  ]
}

/** Tells the model how to do what the instructions ask, and what it cannot do. */
export function describeAbilities(skill: Package, folder: Map<string, Uint8Array>, means: Means) {
  const { tools, egress } = skill
  const lacking = tools.filter((grant) => !means.toolNames.some((name) => isGranted([grant], name)))
  return [
    ...describeScripts(skill, folder, means),
    lacking.length > 0 && `The skill names tools that you do not have: ${lacking.join(', ')}.`,
    egress.length > 0 && !means.isOnline && `Its scripts cannot reach ${egress.join(', ')} here.`,
    'You have only the tools that you are offered. Where a step needs more, say so, and ask for its result or work from what you were given. Never make a result up.',
  ]
    .filter(Boolean)
    .join(' ')
}
