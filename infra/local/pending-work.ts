import { setTimeout } from 'node:timers/promises'

/** Work under way, so that a host that is stopping can give it a moment to finish. */
export function pendingWork() {
  const pending = new Set<Promise<unknown>>()

  return {
    track<Result>(work: Promise<Result>): Promise<Result> {
      const forget = () => pending.delete(work)
      pending.add(work)
      work.then(forget, forget)
      return work
    },

    async finish(patienceMs: number): Promise<void> {
      const outOfPatience = setTimeout(patienceMs, undefined, { ref: false })
      await Promise.race([Promise.allSettled(pending), outOfPatience])
    },
  }
}
