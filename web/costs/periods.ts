/** Days in UTC, both included, as the ledger counts them. */
export type Period = { from: string; to: string }

const dayMs = 24 * 60 * 60 * 1000

const dayAt = (timeMs: number) => new Date(timeMs).toISOString().slice(0, 10)

export function presetsAt(now: Date) {
  const monthStart = (offset: number) => Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + offset)
  const today = dayAt(now.getTime())
  const lastDays = (count: number) => ({
    from: dayAt(now.getTime() - (count - 1) * dayMs),
    to: today,
  })
  return {
    'This month': { from: dayAt(monthStart(0)), to: today },
    'Last month': { from: dayAt(monthStart(-1)), to: dayAt(monthStart(0) - dayMs) },
    'Last 7 days': lastDays(7),
    'Last 30 days': lastDays(30),
    'Last 90 days': lastDays(90),
  } satisfies Record<string, Period>
}

const mostBars = 92

/** Splits a period into a chart's bars: single days, or for a long period, equal runs of days. */
export function spansOf({ from, to }: Period): Period[] {
  const [firstMs, lastMs] = [Date.parse(from), Date.parse(to)]
  const days = (lastMs - firstMs) / dayMs + 1
  const daysEach = Math.ceil(days / mostBars)
  return Array.from({ length: Math.ceil(days / daysEach) }, (_, index) => {
    const startMs = firstMs + index * daysEach * dayMs
    return { from: dayAt(startMs), to: dayAt(Math.min(startMs + (daysEach - 1) * dayMs, lastMs)) }
  })
}

const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' })

export const describePeriod = ({ from, to }: Period) =>
  days.formatRange(new Date(from), new Date(to))
