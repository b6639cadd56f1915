import { systemClock } from '../../lib/kernel/index.ts'

/** Real time, which a test can push forward. `haste` divides every sleep, as between heartbeats. */
export function givenClock(startMs = Date.now(), { haste = 1 } = {}) {
  let offsetMs = startMs - Date.now()
  return {
    now: () => Date.now() + offsetMs,
    sleep: (durationMs: number, signal?: AbortSignal) =>
      systemClock.sleep(durationMs / haste, signal),
    skip(durationMs: number) {
      offsetMs += durationMs
    },
  }
}
