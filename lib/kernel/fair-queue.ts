/**
 * Runs so many pieces of work at once. When more wait, the lanes take turns, so the first of a new
 * lane is behind one piece of each other lane at most, however long those are.
 */
export function fairQueue(concurrency: number) {
  // A map keeps its keys in the order of insertion, which is the order of turns.
  const lanes = new Map<string, Set<() => void>>()
  let running = 0

  function passOnSlot() {
    const [turn] = lanes
    if (!turn) {
      running--
      return
    }
    const [lane, waiters] = turn
    const [start] = waiters
    if (start) waiters.delete(start)
    lanes.delete(lane)
    if (waiters.size > 0) lanes.set(lane, waiters)
    start?.()
  }

  const waitIn = (lane: string) =>
    new Promise<void>((start) => lanes.set(lane, (lanes.get(lane) ?? new Set()).add(start)))

  /** `laneOf` is asked only if the work has to wait. */
  return async <Result>(laneOf: () => string, work: () => Promise<Result>): Promise<Result> => {
    if (running < concurrency) running++
    else await waitIn(laneOf())
    try {
      return await work()
    } finally {
      passOnSlot()
    }
  }
}
