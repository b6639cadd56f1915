import { toTimestamp } from '../kernel/index.ts'

// Days and months are those of UTC.

export const dayOf = (timeMs: number) => toTimestamp(timeMs).slice(0, 10)

export const monthOf = (timeMs: number) => toTimestamp(timeMs).slice(0, 7)

export function startOfNextMonth(timeMs: number): number {
  const date = new Date(timeMs)
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1)
}
