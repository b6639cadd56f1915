export const minutesPer = { minute: 1, hour: 60, day: 24 * 60 }
export type Unit = keyof typeof minutesPer

/** The largest unit that gives a whole number. */
export function unitFor(minutes: number): Unit {
  if (minutes % minutesPer.day === 0) return 'day'
  return minutes % minutesPer.hour === 0 ? 'hour' : 'minute'
}

export function describeDuration(minutes: number): string {
  const unit = unitFor(minutes)
  const format = new Intl.NumberFormat('en', { style: 'unit', unit, unitDisplay: 'long' })
  return format.format(minutes / minutesPer[unit])
}
