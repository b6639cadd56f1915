import { systemClock } from '../../lib/kernel/index.ts'

/** Real time, which a test can push forward. */
export function givenClock(startMs = Date.now()) {
  let offsetMs = startMs - Date.now()
  return {
    now: () => Date.now() + offsetMs,
    sleep: systemClock.sleep,
    skip(durationMs: number) {
      offsetMs += durationMs
    },
  }
}
