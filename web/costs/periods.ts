/** The tenant's days, both included. They are dates alone, so they are handled as if in UTC. */
export type Period = { from: string; to: string }

const dayMs = 24 * 60 * 60 * 1000

const dayAt = (timeMs: number) => new Date(timeMs).toISOString().slice(0, 10)

export const presetNames = {
  'this-month': 'This month',
  'last-month': 'Last month',
  'last-7-days': 'Last 7 days',
  'last-30-days': 'Last 30 days',
  'last-90-days': 'Last 90 days',
  'this-year': 'This year',
}
export type Preset = keyof typeof presetNames

export function presetsOn(today: string): Record<Preset, Period> {
  const now = new Date(today)
  const monthStart = (offset: number) => Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + offset)
  const lastDays = (count: number) => ({
    from: dayAt(now.getTime() - (count - 1) * dayMs),
    to: today,
  })
  return {
    'this-month': { from: dayAt(monthStart(0)), to: today },
    'last-month': { from: dayAt(monthStart(-1)), to: dayAt(monthStart(0) - dayMs) },
    'last-7-days': lastDays(7),
    'last-30-days': lastDays(30),
    'last-90-days': lastDays(90),
    'this-year': { from: `${now.getUTCFullYear()}-01-01`, to: today },
  }
}

const mostBars = 92

/** Splits a period into a chart's bars: single days, or for a long period, runs of whole weeks. */
export function spansOf({ from, to }: Period): Period[] {
  const [firstMs, lastMs] = [Date.parse(from), Date.parse(to)]
  const days = (lastMs - firstMs) / dayMs + 1
  const daysEach = days <= mostBars ? 1 : 7 * Math.ceil(days / 7 / mostBars)
  return Array.from({ length: Math.ceil(days / daysEach) }, (_, index) => {
    const startMs = firstMs + index * daysEach * dayMs
    return { from: dayAt(startMs), to: dayAt(Math.min(startMs + (daysEach - 1) * dayMs, lastMs)) }
  })
}

export const isWithin = ({ from, to }: Period, day: string) => day >= from && day <= to

const format = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(undefined, { ...options, timeZone: 'UTC' })
const full = format({ dateStyle: 'medium' })
const brief = format({ month: 'short', day: 'numeric' })
const withWeekday = format({ weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' })

export const describePeriod = ({ from, to }: Period) =>
  (from === to ? withWeekday : full).formatRange(new Date(from), new Date(to))

export const describeBriefly = ({ from, to }: Period) =>
  brief.formatRange(new Date(from), new Date(to))

/** A span as a chart names it. */
export const pointOf = (span: Period) => ({
  label: describePeriod(span),
  tick: brief.format(new Date(span.from)),
})
