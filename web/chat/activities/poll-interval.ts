/** Looks often at something that has just happened, and ever less at what takes days. */
export function pollIntervalMs(since: string): number {
  const ageMs = Date.now() - Date.parse(since)
  // In whole seconds, as a changed interval restarts the timer.
  return Math.min(Math.max(Math.floor(ageMs / 20_000), 1), 30) * 1000
}
