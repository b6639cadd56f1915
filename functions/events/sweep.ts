import { fireDueSchedules } from '../../lib/channels/index.ts'
import { closeAbandonedCalls } from '../../lib/money/index.ts'
import { restartOverdueRuns } from '../../lib/runs/index.ts'
import type { Deps } from '../deps.ts'

/** Fires due schedules, and picks up what crashes have left. Every host runs it about once a minute. */
export const createSweepHandler = (deps: Deps) => async (): Promise<void> => {
  const sweeps = await Promise.allSettled([
    fireDueSchedules(deps),
    restartOverdueRuns(deps),
    closeAbandonedCalls(deps),
  ])
  for (const sweep of sweeps) if (sweep.status === 'rejected') throw sweep.reason
}
