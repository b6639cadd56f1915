import type { Execution } from '../aws/index.ts'

/** What `advance` says comes next. The state machine branches on it. */
export type Progress =
  /** The run has ended, or a newer generation has it. */
  | { next: 'exit' }
  /** There is more to do at once. */
  | { next: 'advance' }
  /** Another `advance` holds the lease. Ask again shortly. */
  | { next: 'retry' }
  /** Start these children, then wait for the run's next signal, or for so long. */
  | { next: 'park'; children: Execution[]; signalCount: number; timeoutSeconds: number }

/** A parked run is looked at after this long, even if nothing has signalled it. */
export const longestParkMs = 7 * 24 * 60 * 60 * 1000
