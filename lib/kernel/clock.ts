import { setTimeout } from 'node:timers/promises'

export type Clock = {
  /** Epoch milliseconds. */
  now(): number
  /** Rejects when the signal aborts. */
  sleep(durationMs: number, signal?: AbortSignal): Promise<void>
}

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (durationMs, signal) => setTimeout(durationMs, undefined, { signal }),
}

export const toTimestamp = (timeMs: number) => new Date(timeMs).toISOString()

export const timestampOrNull = (timeMs: number | undefined) =>
  timeMs === undefined ? null : toTimestamp(timeMs)
