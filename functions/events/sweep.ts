import { closeAbandonedCalls } from '../../lib/money/index.ts'
import { restartOverdueRuns } from '../../lib/runs/index.ts'
import type { Deps } from '../deps.ts'

/** Picks up what crashes have left. Every host runs it about once a minute. */
export const createSweepHandler = (deps: Deps) => async (): Promise<void> => {
  await restartOverdueRuns(deps)
  await closeAbandonedCalls(deps)
}
