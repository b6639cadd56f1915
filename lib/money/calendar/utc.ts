import { toTimestamp } from '../../kernel/index.ts'

// Keys go by UTC, so that a call's id alone finds its record. People see the tenant's days.

export const utcDayOf = (timeMs: number) => toTimestamp(timeMs).slice(0, 10)

export const utcMonthOf = (timeMs: number) => toTimestamp(timeMs).slice(0, 7)
