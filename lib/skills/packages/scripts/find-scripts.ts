import { limits } from '../../../kernel/index.ts'
import { SandboxModule } from '../../../tools/index.ts'
import type { SkillWarning } from '../../library/schema.ts'
import type { Script } from '../../schema.ts'
import { type Folder, filesInOrder, isScript } from '../format/folder.ts'
import { textOfFile } from '../format/text-of-file.ts'
import { languageOf } from './language.ts'
import { missingModules } from './missing-modules.ts'
import { readHeader } from './read-header.ts'

const mostPathsInWarning = 5

/** Deeper files, and those whose names begin with `_`, are for scripts to import. */
const isEntryPoint = (path: string) => /^(scripts\/)?[^_/][^/]*$/.test(path)

const warning = (message: string): SkillWarning => ({ field: 'file', message })

function unrunnableWarning(named: string[]) {
  const more = named.length - mostPathsInWarning
  const list = named.slice(0, mostPathsInWarning).join(', ') + (more > 0 ? ` and ${more} more` : '')
  return warning(
    `Only JavaScript and shell scripts run, so agents can read but not run ${list}. Rewrite what they need in one of the two.`,
  )
}

function missingWarning(path: string, modules: string[]) {
  const list = modules.slice(0, mostPathsInWarning).join(', ')
  return warning(
    `${path} loads ${list}, which the sandbox does not have. Use fetch, the package's own files, or ${SandboxModule.options.join(', ')}.`,
  )
}

/** The scripts of a folder that become tools, and what a builder should know of the rest. */
export function findScripts(folder: Folder) {
  const scripts: Script[] = []
  const unrunnable: string[] = []
  const warnings: SkillWarning[] = []

  for (const [path, bytes] of filesInOrder(folder)) {
    const text = isScript(path) ? textOfFile(bytes) : undefined
    const found = text === undefined ? undefined : languageOf(path, text)
    if (found && 'other' in found) unrunnable.push(`${path} (${found.other})`)
    if (!text || !found || 'other' in found || !isEntryPoint(path)) continue

    const { faults, ...header } = readHeader(text, found.runs)
    scripts.push({ path, language: found.runs, ...header })
    const missing = found.runs === 'javascript' ? missingModules(text) : []
    if (missing.length > 0) warnings.push(missingWarning(path, missing))
    if (faults[0]) {
      const example = '"@param {integer} [limit=10] What it is for"'
      warnings.push(
        warning(`${path} takes untyped arguments. ${faults[0]} Write as in ${example}.`),
      )
    }
  }

  if (unrunnable.length > 0) warnings.push(unrunnableWarning(unrunnable))
  if (scripts.length > limits.scriptsPerPackage) {
    const rule = `Only the first ${limits.scriptsPerPackage} scripts become tools.`
    warnings.push(warning(`${rule} Move those that others import into scripts/lib.`))
  }
  const kept = scripts.length > 0 ? scripts.slice(0, limits.scriptsPerPackage) : undefined
  return { scripts: kept, unrunnable, warnings }
}
