import { readSuspensions, tenantSuspended } from '../../tenants/index.ts'
import type { Workspace } from '../loop/workspace.ts'
import { stepsOf } from '../records/step.ts'
import { extendRequest } from '../requests/store.ts'

/**
 * Nobody can answer while the tenant is suspended, so that time does not count towards a time-out.
 * For a run whose time is up. True if it has been given more.
 */
export async function makeUpLostTime({ deps, journal }: Workspace): Promise<boolean> {
  const { run, steps } = journal
  const { suspension, pastSuspension } = await readSuspensions(deps.table, run.tenantId)
  if (suspension) throw tenantSuspended()

  const opened = stepsOf(steps, 'opened').at(-1)
  if (!opened || !pastSuspension || pastSuspension.at >= opened.untilMs) return false
  const lostMs = pastSuspension.until - Math.max(pastSuspension.at, opened.at)
  if (lostMs <= 0) return false

  const untilMs = opened.untilMs + lostMs
  const writes = run.kind === 'request' ? [extendRequest(deps.table, run, untilMs)] : []
  journal.add({ type: 'opened', untilMs }, ...writes)
  return true
}
