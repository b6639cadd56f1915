import { type Package, skillToolName } from '../../../../skills/index.ts'
import type { Snapshot } from '../../../records/snapshot.ts'

export const loadToolName = 'load_skill'
export const readToolName = 'read_skill_file'

/** An edge allows a package as it does an operation: by the name that its tool would have. */
export const offeredPackages = ({ packages = [], allowedTools }: Snapshot): Package[] =>
  packages.filter(({ name }) => allowedTools?.includes(skillToolName(name)) ?? true)

const howToUse = `## Skills that you can load

When a task fits one of these, call ${loadToolName} before you start, and follow what it says. If you loaded one earlier and its instructions are no longer in view, load it again.`

/** Until a package is loaded, this line is all that it adds to a prompt. */
const lineOf = ({ name, description }: Package) => `- ${name}: ${description.replace(/\s+/g, ' ')}`

/** The system prompt that the run's model gets. */
export function systemOf(snapshot: Snapshot): string {
  const lines = offeredPackages(snapshot).map(lineOf)
  if (lines.length === 0) return snapshot.system
  return [snapshot.system, howToUse, lines.join('\n')].join('\n\n')
}
