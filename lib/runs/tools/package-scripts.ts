import { openVariables } from '../../agents/index.ts'
import { scriptTools, skillToolName } from '../../skills/index.ts'
import type { Snapshot } from '../records/snapshot.ts'
import { isWithin } from './toolkit.ts'

/**
 * The scripts of a run's packages. An edge that allows a package allows its scripts. No builder has
 * seen a personal package, so its scripts are not run.
 */
export function scriptsOf(holder: Pick<Snapshot, 'packages' | 'grants' | 'toolLimits'>) {
  const { packages = [], grants, toolLimits } = holder
  const allowed = packages.filter(
    ({ name, isPersonal }) => !isPersonal && isWithin(toolLimits, skillToolName(name)),
  )
  return scriptTools(allowed, grants?.sandbox ?? 'off', openVariables)
}
